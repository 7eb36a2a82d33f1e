import { OLD } from '../../../../sample-bundles/harvester-objects';
import { ago } from '../../../../sample-bundles/kubernetes-objects';
import { machine } from '../../../../sample-bundles/rancher-objects';
import rule from '../../../../src/platforms/rancher/rules/probe-certificate-expired';
import { paste, testRule } from '../../../support/rule-tester';
import { lines, plannerLine, THIRD } from '../../harvester/scenes';
import { beforeAnyNode, QUEUED, says } from '../scenes';

const SCHEDULER_PROBES = ['kube-controller-manager', 'kube-scheduler'];
const bornDaysAgo = (days) => ({ metadata: { creationTimestamp: ago(days * 24 * 60) } });
const failing = (failingProbes, days) =>
  machine(THIRD, { version: OLD.kubernetes, failingProbes }, bornDaysAgo(days));

testRule(rule, {
  fires: {
    'decoded probe statuses': {
      given: [
        lines(
          "$ kubectl get secret -n fleet-local custom-1a2b-machine-plan -o jsonpath='{.data.probe-statuses}' | base64 -d",
          '{"calico":{"healthy":true,"successCount":1},"etcd":{"healthy":true,"successCount":1},"kube-apiserver":{"healthy":true,"successCount":1},"kube-controller-manager":{"failureCount":2},"kube-scheduler":{"failureCount":2},"kubelet":{"healthy":true,"successCount":1}}',
        ),
      ],
      title: 'perhaps from expired',
      cites: 'failureCount',
    },
    'a sick machine holds the slot while a healthy one is named': {
      given: beforeAnyNode(QUEUED, failing(SCHEDULER_PROBES, 400)),
      title: `node ${THIRD}`,
      explanation: '400 days',
      cites: 'probe-statuses',
    },
    'the planner line alone': {
      given: says('waiting for probes: kube-scheduler'),
      title: 'shop-etcd-x1',
      cites: 'waiting for probes',
      confidence: 'possible',
      title: 'perhaps',
    },
  },
  silent: {
    'decoded statuses in which etcd fails too': [
      lines(
        "$ kubectl get secret -n fleet-local custom-1a2b-machine-plan -o jsonpath='{.data.probe-statuses}' | base64 -d",
        '{"calico":{"healthy":true,"successCount":1},"etcd":{"failureCount":2},"kube-apiserver":{"healthy":true,"successCount":1},"kube-controller-manager":{"failureCount":2},"kube-scheduler":{"failureCount":2},"kubelet":{"healthy":true,"successCount":1}}',
      ),
    ],
    'the machine is younger than its certificates last': beforeAnyNode(QUEUED, failing(SCHEDULER_PROBES, 90)),
    'the API server fails too': says(
      'waiting for probes: kube-apiserver, kube-controller-manager, kube-scheduler',
    ),
    'provisioning ended': paste(
      `${plannerLine('configuring etcd node(s) a: waiting for probes: kube-scheduler')}\n[INFO] provisioning done`,
    ),
  },
});
