import { ago, object, pod } from '../../../../sample-bundles/kubernetes-objects';
import { Lease } from '../../../../src/model/kinds';
import rule from '../../../../src/platforms/kubernetes/rules/controller-absent';
import { testRule } from '../../../support/rule-tester';
import { heldByBudget, unplaced } from '../scenes';

const staticPods = (...names) =>
  names.map((name) => pod(`kube-system/kube-${name}-control`, { node: 'control' }));
const lease = (name, minutes) => object(Lease, `kube-system/${name}`, { spec: { renewTime: ago(minutes) } });

testRule(rule, {
  fires: {
    'the scheduler’s pod is gone': {
      given: [heldByBudget(), unplaced(), staticPods('apiserver', 'controller-manager')],
      title: 'kube-scheduler is not running',
      cites: 'kube-apiserver-control',
    },
    'the controller manager’s lease has lapsed': {
      given: [heldByBudget(), lease('kube-controller-manager', 95), lease('kube-scheduler', 0)],
      explanation: 'lease for 1 h 35 min',
      cites: 'renewTime',
    },
  },
  silent: {
    'a managed control plane': [heldByBudget(), unplaced()],
    'it runs elsewhere and holds its lease': [
      heldByBudget(),
      unplaced(),
      staticPods('apiserver', 'controller-manager'),
      lease('kube-scheduler', 0),
    ],
    'every lease was read early in a long collection': [
      heldByBudget(),
      lease('kube-controller-manager', 40),
      lease('kube-scheduler', 40),
    ],
    'nothing waits for it': [staticPods('apiserver', 'controller-manager')],
  },
});
