import { expect } from 'vitest';
import rule from '../../../../src/platforms/kubeadm/rules/static-pod-crashing';
import { testRule } from '../../../support/rule-tester';
import { journal } from '../transcripts';

const backOff = (name) =>
  `Error syncing pod, skipping: back-off 20s restarting failed container=${name} pod=${name}-w1_kube-system(1a)`;

testRule(rule, {
  fires: {
    'etcd, and not the API server that needs it': {
      given: [journal(backOff('kube-apiserver'), backOff('etcd'), backOff('kube-scheduler'))],
      title: 'etcd-w1',
      cites: 'container=etcd',
      check: (_, { causes }) => expect(causes).toHaveLength(1),
    },
  },
  silent: { 'another pod of kube-system': [journal(backOff('kube-proxy'))] },
});
