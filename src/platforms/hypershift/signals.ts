import { defineSignal } from '../../diagnosis/signals/signal';
import { refTo } from '../../model/ref';
import { HostedCluster, NodePool } from './kinds';

export const releaseRefused = defineSignal({
  literal: [
    'the latest version supported is',
    'the minimum version supported',
    'y-stream downgrade',
    'y-stream upgrade',
    'cannot be higher than the HostedCluster version',
    'cluster version is not upgradeable',
  ],
  pattern:
    /(?<refusal>(?:(?<pool>NodePool version \S+ )?cannot be higher than the Hosted|the (?:latest|minimum) version supported (?:is|for)|y-stream (?:down|up)grade from|cluster version is not upgradeable).*)/i,
  about: ({ pool }, { resource }) =>
    resource?.is(HostedCluster, NodePool) ? resource.ref : refTo(pool ? NodePool : HostedCluster, undefined),
});
