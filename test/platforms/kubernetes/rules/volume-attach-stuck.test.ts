import { event } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/kubernetes/rules/volume-attach-stuck';
import { testRule } from '../../../support/rule-tester';
import { cartPod, heldByBudget } from '../scenes';

const creating = (minutes) => cartPod('cart-new', { node: 'node-a', waiting: 'ContainerCreating', minutes });
const multiAttach = event(
  creating(60),
  'FailedAttachVolume',
  'Multi-Attach error for volume "pvc-1" Volume is already exclusively attached to one node',
  { minutes: 3 },
);

testRule(rule, {
  fires: {
    'attached elsewhere': {
      given: [heldByBudget(), creating(60), multiAttach],
      title: 'pvc-1 of Pod shop/cart-new is still attached',
      cites: 'Multi-Attach',
    },
  },
  silent: {
    'the pod has since got as far as its image': [
      heldByBudget(),
      cartPod('cart-new', { node: 'node-a', waiting: 'ImagePullBackOff' }),
      multiAttach,
    ],
    'just after a move': [heldByBudget(), creating(4), multiAttach],
    'attached since': [
      heldByBudget(),
      creating(60),
      multiAttach,
      event(creating(60), 'SuccessfulAttachVolume', 'attached', { type: 'Normal' }),
    ],
    'a ConfigMap volume': [
      heldByBudget(),
      creating(60),
      event(
        creating(60),
        'FailedMount',
        'MountVolume.SetUp failed for volume "conf" : configmap "conf" not found',
      ),
    ],
  },
});
