import { node, pod } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/kubernetes/rules/version-skew';
import { paste, testRule } from '../../../support/rule-tester';
import { heldByBudget } from '../scenes';

const server = pod('kube-system/kube-apiserver-control', {
  labels: { component: 'kube-apiserver' },
  image: 'registry.k8s.io/kube-apiserver:v1.30.1',
});

const component = (name, minor) =>
  pod(`kube-system/${name}`, { image: `registry.example.com/kube:v1.${minor}.0` });

testRule(rule, {
  fires: {
    'kube-proxy far behind': {
      given: [server, component('kube-proxy-x7k2p', 26)],
      as: 'observation',
      title: 'kube-proxy-x7k2p (v1.26.0)',
      cites: 'kube:v1.26.0',
    },
    'a controller manager two minors behind, which creates no replacement': {
      given: [heldByBudget(), server, component('kube-controller-manager-control', 28)],
      explanation: 'where 1 is allowed',
      confidence: 'likely',
      cites: 'kube:v1.28.0',
    },
    'a kubelet four minors behind': {
      given: [server, node('node-a', { version: 'v1.26.3' })],
      as: 'observation',
      title: 'node-a (v1.26.3)',
      cites: 'kubeletVersion: v1.26.3',
    },
    'a kubelet ahead of the server': {
      given: [server, node('node-a', { version: 'v1.31.0' })],
      as: 'observation',
      explanation: 'newer than the control plane',
      cites: 'v1.31.0',
    },
    'kubeadm refuses to skip': {
      given: [
        paste(
          '- Specified version to upgrade to "v1.30.0" is too high; kubeadm can upgrade only 1 minor version at a time',
        ),
      ],
      title: 'skips a minor version',
      cites: 'only 1 minor',
    },
  },
  silent: {
    'kube-proxy three minors behind': [server, component('kube-proxy-x7k2p', 27)],
    'a controller manager one minor behind': [
      heldByBudget(),
      server,
      component('kube-controller-manager-control', 29),
    ],
    'another program with such a tag': [server, component('metrics-x7k2p', 2)],
    'three minors behind': [server, node('node-a', { version: 'v1.27.3' })],
    'a newer patch': [server, node('node-a', { version: 'v1.30.9' })],
  },
});
