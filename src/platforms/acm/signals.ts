import { defineSignal, type Signal } from '../../diagnosis/signals/signal';
import { refTo } from '../../model/ref';
import { ClusterCurator } from './kinds';

// A curator has the name of its cluster, and so has the namespace of its job.
const aboutCurator: Signal['about'] = ({ cluster }, { resource, log }) => {
  if (resource?.is(ClusterCurator)) return resource.ref;
  const name = cluster ?? log?.namespace;
  return refTo(ClusterCurator, name, name);
};

export const curationFailed = defineSignal({
  literal: 'DesiredCuration: upgrade',
  pattern:
    /(?<job>[\w-]{1,63}) DesiredCuration: upgrade(?: Version \((?<version>[^;)]*)[^)]*\))? Failed - (?<error>.+)/,
  about: aboutCurator,
});

/** HyperShift's own controllers log the same words for every deleted cluster, hence the prefixes. */
export const noHostedCluster = defineSignal({
  literal: 'hostedclusters.hypershift.openshift.io',
  pattern:
    /(?:panic: |helpers\.go:\d+\] |(?:Failed\s+|^\s*)- )(?<error>hostedclusters\.hypershift\.openshift\.io "(?<cluster>[^"]+)" (?:not found|is forbidden))/,
  about: aboutCurator,
});

export const targetRefused = defineSignal({
  literal: [
    'Provided version is not valid',
    'Provided channel is not valid',
    'Provide valid upgrade version or channel',
    'Can not upgrade non openshift cluster',
  ],
  pattern: /(?<error>Provided? (?:version|channel|valid) .+|Can not upgrade non openshift cluster)/i,
  about: aboutCurator,
});

export const clusterUnanswering = defineSignal({
  literal: [
    'Failed to get managedclusterview',
    'failed to get remote clusterversion',
    'Remote clusterversion update failed',
    'Failed to get remote admin-ack',
    'Remote configmap update failed',
    'Remote confimap update failed',
  ],
  pattern:
    /(?<error>(?:Failed to get (?:managedclusterview|remote (?:clusterversion|admin-ack))|Remote (?:clusterversion|config?map) update failed).*)/i,
  about: aboutCurator,
});

export const hookFailed = defineSignal({
  literal: 'exited with an error',
  pattern: /(?<error>AnsibleJob (?<cluster>[\w.-]+)\/(?<hook>[\w.-]+) exited with an error)/,
  about: aboutCurator,
});

export const CURATOR_ERRORS = [
  curationFailed,
  noHostedCluster,
  targetRefused,
  clusterUnanswering,
  hookFailed,
];
