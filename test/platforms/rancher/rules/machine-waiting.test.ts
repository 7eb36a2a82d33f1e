import rule from '../../../../src/platforms/rancher/rules/machine-waiting';
import { paste, testRule } from '../../../support/rule-tester';
import { lines, plannerLine } from '../../harvester/scenes';
import { downstream, says } from '../scenes';

testRule(rule, {
  fires: {
    'a node that is down': {
      given: [
        lines(
          'Configuring etcd node(s) shop-pool1-a1b2c-d3e4f: Node condition MemoryPressure is Unknown. Node condition Ready is Unknown, waiting for probes: calico, etcd, kube-apiserver, kube-controller-manager',
        ),
      ],
      title: 'kubelet of machine shop-pool1-a1b2c-d3e4f is not ready',
      cites: 'Node condition Ready',
    },
    'other probes': {
      given: says('waiting for probes: calico, kubelet'),
      explanation: 'Start with kubelet',
      cites: 'calico',
    },
    'the tunnel': {
      given: downstream('waiting for cluster agent to connect', 90),
      title: 'cluster agent',
      cites: 'cluster agent',
      status: 'stuck',
    },
    'no detail': {
      given: paste(plannerLine('configuring bootstrap node(s) shop-etcd-x1')),
      explanation: 'only be queued',
      cites: 'shop-etcd-x1',
      confidence: 'possible',
    },
    'the words of Rancher 2.6, in backticks': {
      given: paste('It shows `provisioning etcd node(s) shop-1: waiting on probes: etcd` all day.'),
      title: 'probes of etcd do not pass',
      cites: 'waiting on probes',
    },
  },
  silent: { 'a known reason': says('waiting for plan to be applied') },
});
