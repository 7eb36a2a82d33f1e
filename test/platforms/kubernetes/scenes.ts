import { budget, condition, deployment, node, object, pod } from '../../../sample-bundles/kubernetes-objects';
import { DaemonSet } from '../../../src/model/kinds';

const labels = { app: 'cart' };

/** A rollout that has reached node-b. */
export const rollout = (cordonedFor = 90) => [
  node('control', { role: 'control-plane', version: 'v1.29.2' }),
  node('node-a', { version: 'v1.29.2' }),
  node('node-b', { cordonedFor }),
];

export const cart = (options = {}) => deployment('shop/cart', { replicas: 2, ready: 1, labels, ...options });

export const cartPod = (name, options = {}, fields = {}) =>
  pod(`shop/${name}`, { labels, owner: cart(), ...options }, fields);

export const cartBudget = (options = {}, fields = {}) =>
  budget('shop/cart', { labels, healthy: 1, desired: 1, expected: 2, ...options }, fields);

/** The drain of node-b waits on a budget, which waits on whatever is wrong with the other replica. */
export const heldByBudget = (workload = cart()) => [
  rollout(),
  workload,
  cartPod('cart-old', { node: 'node-b' }),
  cartBudget(),
];

export const crashing = { waiting: 'CrashLoopBackOff', lastExit: { reason: 'Error', exitCode: 1 } };

/** A replacement of which no scheduler has said anything. */
export const unplaced = (options = {}, spec = {}) =>
  cartPod('cart-new', options, { spec, status: { phase: 'Pending', conditions: [], containerStatuses: [] } });

/** node-b came back from its update without a network. */
export const withoutNetwork = () => [
  rollout().slice(0, 2),
  node('node-b', {
    cordonedFor: 90,
    conditions: [
      condition('Ready', false, {
        message: 'container runtime network not ready: cni plugin not initialized',
        minutes: 70,
      }),
    ],
  }),
];

export const daemonSet = (id, ready = 3) =>
  object(DaemonSet, id, { status: { desiredNumberScheduled: 3, numberReady: ready } });

export const refusal = (name = 'cart-old') =>
  `error when evicting pods/"${name}" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`;
