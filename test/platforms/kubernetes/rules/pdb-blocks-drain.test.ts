import { expect } from 'vitest';
import { condition, event, node, object } from '../../../../sample-bundles/kubernetes-objects';
import * as kinds from '../../../../src/model/kinds';
import rule from '../../../../src/platforms/kubernetes/rules/pdb-blocks-drain';
import { paste, podLog, testRule } from '../../../support/rule-tester';
import { cart, cartBudget, cartPod, heldByBudget, refusal, rollout } from '../scenes';

const only = (fields = {}, options = {}) => [
  cart({ replicas: 1 }),
  cartPod('cart-old', { node: 'node-b', ...options }, fields),
  cartBudget({ expected: 1 }),
];
const slowPeer = cartPod('cart-new', { node: 'node-a', ready: false });

function advisesSwitchover({ remedies }) {
  expect(remedies.map(({ text }) => text).join()).toContain('switch over');
  expect(remedies.map(({ command }) => command).join()).not.toContain('delete');
}

testRule(rule, {
  fires: {
    'a database’s primary, by its label': {
      given: [rollout(), only({ metadata: { labels: { 'spilo-role': 'master' } } })],
      cites: 'minAvailable',
      check: advisesSwitchover,
    },
    'a database’s primary, by its budget’s name in a table': {
      given: [
        paste(
          `${refusal('orders-1')}\n$ kubectl get pdb -n shop\nNAME             MIN AVAILABLE   MAX UNAVAILABLE   ALLOWED DISRUPTIONS   AGE\norders           1               N/A               1                     9d\norders-primary   1               N/A               0                     9d`,
        ),
      ],
      title: 'orders-primary',
      cites: 'Cannot evict',
      check: advisesSwitchover,
    },
    'one replica under minAvailable 1, at once': {
      given: [rollout(1), only()],
      title: 'shop/cart can never allow an eviction, which keeps node node-b',
      cites: 'minAvailable: 1',
      status: 'stuck',
      confidence: 'confirmed',
    },
    'a percentage that rounds up to every pod': {
      given: [
        rollout(),
        cart({ ready: 2 }),
        cartPod('cart-old', { node: 'node-b' }),
        cartBudget({ minAvailable: '80%', healthy: 2, desired: 2 }),
      ],
      title: 'can never allow',
      cites: 'minAvailable: 80%',
    },
    'a peer that is not ready for a reason that no rule knows': {
      given: [
        heldByBudget(),
        slowPeer,
        event(slowPeer, 'NotRegistered', 'Target is not in the load balancer'),
      ],
      title: 'while Pod shop/cart-new is not ready',
      explanation: 'not in the load balancer',
      cites: 'not in the load balancer',
    },
    'the guarded pod is itself unready': {
      given: [
        rollout(),
        cart({ replicas: 1, ready: 0 }),
        cartPod('cart-old', { node: 'node-b', ready: false }),
        cartBudget({ maxUnavailable: 1, healthy: 0, desired: 0, expected: 1 }),
      ],
      title: 'while Pod shop/cart-old is not ready',
      cites: 'disruptionsAllowed: 0',
    },
    'the controller cannot count its pods': {
      given: [
        rollout(),
        cartPod('cart-old', { node: 'node-b' }),
        cartBudget(
          {},
          {
            status: {
              conditions: [
                condition('DisruptionAllowed', false, {
                  reason: 'SyncFailed',
                  message: 'found no controllers for pod',
                }),
              ],
            },
          },
        ),
      ],
      title: 'cannot be computed',
      cites: 'SyncFailed',
    },
    'its status is stale': {
      given: [
        rollout(),
        cartPod('cart-old', { node: 'node-b' }),
        cartBudget({ healthy: 2 }, { metadata: { generation: 4 }, status: { observedGeneration: 3 } }),
      ],
      title: 'is out of date',
      cites: 'observedGeneration: 3',
    },
    'one pasted line': {
      given: [paste(refusal())],
      title: 'eviction of Pod shop/cart-old',
      cites: 'would violate',
      status: 'stuck',
    },
    'a drainer that names the budget': {
      given: [
        paste(
          "Pod shop/cart-old: cannot evict pod as it would violate the pod's disruption budget. The disruption budget checkout needs 2 healthy pods and has 2 currently",
        ),
      ],
      title: 'PodDisruptionBudget shop/checkout',
      cites: 'needs 2 healthy',
    },
    'pasted tables, which show no labels': {
      given: [
        paste(`$ kubectl get nodes
NAME     STATUS                     ROLES    AGE   VERSION
node-a   Ready                      <none>   90d   v1.29.2
node-b   Ready,SchedulingDisabled   <none>   90d   v1.28.6
$ kubectl get pods -n shop -o wide
NAME     READY   STATUS    RESTARTS   AGE   IP         NODE
cart-0   1/1     Running   0          9d    10.1.0.4   node-b
$ kubectl get pdb -n shop
NAME       MIN AVAILABLE   MAX UNAVAILABLE   ALLOWED DISRUPTIONS   AGE
cart-pdb   N/A             0                 0                     9d
`),
      ],
      title: 'shop/cart-pdb can never allow',
      cites: 'cart-pdb',
      confidence: 'likely',
    },
  },
  silent: {
    'no node is being drained': [node('node-a'), node('node-b'), only()],
    'the pod is Pending': [rollout(), only({}, { waiting: 'ContainerCreating' })],
    'the pod belongs to a DaemonSet': [rollout(), only({}, { owner: object(kinds.DaemonSet, 'shop/cart') })],
    'the budget has a pod to spare': [
      rollout(),
      cartPod('cart-old', { node: 'node-b' }),
      cartBudget({ healthy: 2 }),
    ],
    'unhealthy pods may always go': [
      rollout(),
      cartPod('cart-old', { node: 'node-b', ready: false }),
      cartBudget({ healthy: 0 }, { spec: { unhealthyPodEvictionPolicy: 'AlwaysAllow' } }),
    ],
    'the replacement is just starting': [
      rollout(1),
      cart(),
      cartPod('cart-old', { node: 'node-b' }),
      cartBudget(),
      cartPod('cart-new', { node: 'node-a', waiting: 'ContainerCreating', minutes: 1 }),
    ],
    'the pod was evicted in the end': [paste(`${refusal()}\npod/cart-old evicted\nnode/node-b drained\n`)],
    'the refusal is hours old': [rollout(5), podLog('tools/drainer', 'drainer', [[300, refusal()]])],
  },
});
