import { event } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/kubernetes/rules/pod-not-starting';
import { testRule } from '../../../support/rule-tester';
import { cartPod, heldByBudget } from '../scenes';

function replacement(options, message, minutes = 1) {
  const pod = cartPod('cart-new', { node: 'node-a', minutes: 80, ...options });
  return [heldByBudget(), pod, event(pod, 'Failed', message, { minutes })];
}
const creating = { waiting: 'ContainerCreating' };
const probe = 'Readiness probe failed: HTTP probe failed with statuscode: 503';

const rejected = (minutes) =>
  cartPod(
    'cart-new',
    { node: 'node-a', minutes },
    {
      status: {
        phase: 'Failed',
        reason: 'SysctlForbidden',
        message: 'Pod was rejected: forbidden sysctl: "net.core.somaxconn" not allowlisted',
        conditions: [],
        containerStatuses: [],
      },
    },
  );

testRule(rule, {
  fires: {
    'its kubelet rejects every replacement': {
      given: [heldByBudget(), rejected(3)],
      title: 'rejected by its kubelet',
      cites: 'forbidden sysctl',
    },
    'a readiness probe': {
      given: replacement({ ready: false }, probe),
      title: 'fails its readiness probe',
      cites: '503',
    },
    'a missing Secret': {
      given: replacement(creating, 'MountVolume.SetUp failed for volume "tls" : secret "cart-tls" not found'),
      title: 'without Secret cart-tls',
      cites: 'cart-tls',
    },
    'no address': {
      given: replacement(
        creating,
        'Failed to create pod sandbox: failed to setup network for sandbox "a": no IP addresses available',
      ),
      title: 'network plug-in',
      cites: 'no IP addresses',
    },
  },
  silent: {
    'a pod that was rejected last week': [heldByBudget(), rejected(7 * 24 * 60)],
    'a pod that has just started': replacement({ ready: false, minutes: 1 }, probe),
    'a pod that has become ready': replacement({}, probe),
    'a probe that failed hours ago': replacement({ ready: false, minutes: 200 }, probe, 150),
    'a crash loop': replacement({ waiting: 'CrashLoopBackOff' }, probe),
  },
});
