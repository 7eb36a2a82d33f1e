import { expect, test } from 'vitest';
import { node, object, pod } from '../../../../sample-bundles/kubernetes-objects';
import { ConfigMap } from '../../../../src/model/kinds';
import rule from '../../../../src/platforms/kubeadm/rules/step-failed';
import { diagnose, testRule } from '../../../support/rule-tester';
import { NEW, OLD, text } from '../transcripts';

testRule(rule, {
  fires: {
    'a missing ConfigMap': {
      given: [
        text('[upgrade/config] FATAL: failed to get config map: configmaps "kubeadm-config" not found'),
      ],
      explanation: 'Nothing has been changed',
      cites: 'FATAL',
    },
    'an add-on': {
      given: [text('error execution phase addon/coredns: unable to update the DNS service')],
      title: 'addon/coredns',
      cites: 'DNS service',
      status: 'failed',
    },
  },
  silent: {
    'kubeadm init': [
      text(
        '$ kubeadm init',
        'error execution phase wait-control-plane: could not initialize a Kubernetes cluster',
      ),
    ],
  },
});

const staticPod = (version, minutes) =>
  pod('kube-system/kube-apiserver-cp-1', {
    node: 'cp-1',
    minutes,
    image: `registry.k8s.io/kube-apiserver:${version}`,
  });
const recorded = (version, { minutes = 90, kubelet = OLD } = {}) => [
  object(ConfigMap, 'kube-system/kubeadm-config', {
    data: { ClusterConfiguration: `clusterName: blue\nkubernetesVersion: ${version}\n` },
  }),
  node('cp-1', { version: kubelet }),
  node('worker-1', { version: OLD }),
  staticPod(NEW, minutes),
  pod('shop/cart-0', { node: 'worker-1' }),
];

testRule(rule, {
  fires: {
    'the control plane is ahead of its ConfigMap': {
      given: recorded(OLD),
      title: 'before it recorded the new version',
      cites: [`kubernetesVersion: ${OLD}`, `kube-apiserver:${NEW}`],
      status: 'stuck',
    },
    'the advice for a missing ConfigMap, cut before the error': {
      given: [
        text(
          '[upgrade] In order to upgrade, a ConfigMap called "kubeadm-config" in the "kube-system" namespace must exist.',
        ),
      ],
      title: 'config step',
      cites: 'must exist',
    },
    'an error that names no step': {
      given: [text('error: [upgrade] FATAL: could not read the plan')],
      title: 'could not read the plan',
      cites: 'FATAL',
    },
  },
  silent: {
    'the ConfigMap is current': recorded(NEW),
    'the pods were replaced a minute ago': recorded(OLD, { minutes: 1 }),
    'someone has gone on to the kubelets': recorded(OLD, { kubelet: NEW }),
  },
});

test('an error that is only a heading takes the line above it', async () => {
  const { causes } = await diagnose([
    text('unable to write the Corefile', '[upgrade/postupgrade] FATAL post-upgrade error'),
  ]);
  expect(causes[0].title).toMatch('unable to write the Corefile');
});
