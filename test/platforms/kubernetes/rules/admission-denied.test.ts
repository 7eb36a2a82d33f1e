import { expect } from 'vitest';
import { event } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/kubernetes/rules/admission-denied';
import { paste, testRule } from '../../../support/rule-tester';
import { cart, heldByBudget } from '../scenes';

const refusedWith = (message, minutes = 3) => [
  heldByBudget(),
  event(cart(), 'FailedCreate', `Error creating: ${message}`, { minutes }),
];
const podSecurity =
  'pods "cart-x" is forbidden: violates PodSecurity "restricted:latest": runAsNonRoot != true';

const cleaner = (verb) =>
  `2024-03-12 09:30:01,131 INFO  [io.str.ValidatingWebhook] (executor-thread-1) ${verb} request for eviction of Pod events-kafka-1 in namespace bus`;

testRule(rule, {
  fires: {
    'the log of Strimzi’s Drain Cleaner': {
      given: [paste(cleaner('Denying'))],
      title: 'Drain Cleaner denies the eviction of Pod bus/events-kafka-1',
      cites: 'Denying request',
      check: ({ remedies }) => expect(JSON.stringify(remedies)).toMatch(/moves the pod itself/),
    },
    'Pod Security refuses the replacement': {
      given: refusedWith(podSecurity),
      title: 'restricted:latest denies the new pods of Deployment shop/cart',
      cites: 'violates PodSecurity',
    },
    'a policy refuses the replacement': {
      given: refusedWith(
        `pods "cart-x" is forbidden: ValidatingAdmissionPolicy 'owners' with binding 'owners' denied request: no owner`,
      ),
      title: 'ValidatingAdmissionPolicy owners',
      cites: 'denied request',
    },
    'a LimitRange refuses the replacement': {
      given: refusedWith('pods "cart-x" is forbidden: maximum cpu usage per Container is 1, but limit is 2'),
      title: 'A LimitRange denies the new pods of Deployment shop/cart',
      cites: 'maximum cpu',
    },
    'the service account is gone': {
      given: refusedWith(
        'pods "cart-" is forbidden: error looking up service account shop/cart: serviceaccount "cart" not found',
      ),
      title: 'ServiceAccount shop/cart does not exist',
      cites: 'not found',
    },
    'a webhook refuses the eviction': {
      given: [
        paste(
          'error when evicting pods/"cart-old" -n "shop": admission webhook "hold.example.com" denied the request: change freeze',
        ),
      ],
      title: 'hold.example.com denies the eviction of Pod shop/cart-old',
      cites: 'change freeze',
    },
  },
  silent: {
    'the Drain Cleaner lets it go': [paste(cleaner('Allowing'))],
    'a warning': refusedWith('would violate PodSecurity "restricted:latest": runAsNonRoot != true'),
    'a refusal from hours ago': refusedWith(podSecurity, 170),
    'a VM that is being migrated': [
      paste(
        'error when evicting pods/"virt-launcher-a-b" -n "vms": admission webhook "virt-launcher-eviction-interceptor.kubevirt.io" denied the request: Eviction triggered evacuation of VMI "vms/a"',
      ),
    ],
  },
});
