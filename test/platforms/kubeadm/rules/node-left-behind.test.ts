import { expect, test } from 'vitest';
import { node, pod } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/kubeadm/rules/node-left-behind';
import { diagnose, testRule } from '../../../support/rule-tester';
import { NEW, OLD, text } from '../transcripts';

const apiServer = (host, version, options = {}) =>
  pod(`kube-system/kube-apiserver-${host}`, {
    node: host,
    image: `registry.k8s.io/kube-apiserver:${version}`,
    minutes: 300,
    ...options,
  });
const primary = (name, version) => node(name, { role: 'control-plane', version });
const upgraded = [primary('cp-1', NEW), apiServer('cp-1', NEW)];

testRule(rule, {
  fires: {
    'drained, and never upgraded': {
      given: [...upgraded, node('w1', { version: OLD, cordonedFor: 120 })],
      title: /w1 .* v1\.29\.4/,
      cites: 'unschedulable',
    },
    'upgraded, and never uncordoned': {
      given: [...upgraded, node('w1', { version: NEW, cordonedFor: 120 }), node('w2', { version: OLD })],
      title: /w1 .* uncordoned/,
      cites: 'unschedulable',
    },
    'a second control-plane node': {
      given: [...upgraded, primary('cp-2', OLD), apiServer('cp-2', OLD, { minutes: 9000 })],
      title: 'cp-2',
      cites: `kube-apiserver:${OLD}`,
    },
    "kURL's prompt": {
      given: [
        text(
          'Upgrading Kubernetes from 1.29.4 to 1.30.1',
          'Run the upgrade script on remote node to proceed: w1',
        ),
      ],
      title: /kURL .* w1/,
      cites: 'remote node',
    },
  },
  silent: {
    'a pod is still to go': [
      ...upgraded,
      node('w1', { version: OLD, cordonedFor: 120 }),
      pod('shop/web', { node: 'w1' }),
    ],
    'cordoned five minutes ago': [...upgraded, node('w1', { version: OLD, cordonedFor: 5 })],
    'cordoned before the upgrade': [...upgraded, node('w1', { version: OLD, cordonedFor: 9000 })],
    'a node of Cluster API': [
      ...upgraded,
      node('w1', { version: OLD, cordonedFor: 120, annotations: { 'cluster.x-k8s.io/machine': 'w1' } }),
    ],
  },
});

test('a control plane that was touched minutes ago is progressing', async () => {
  const given = [
    primary('cp-1', OLD),
    apiServer('cp-1', NEW, { minutes: 3 }),
    primary('cp-2', OLD),
    apiServer('cp-2', OLD),
  ];
  expect((await diagnose(given)).upgrade).toMatchObject({ status: 'progressing', from: OLD, to: NEW });
});
