import { expect, test } from 'vitest';
import { condition, event, node, object, pod } from '../../../sample-bundles/kubernetes-objects';
import * as kinds from '../../../src/model/kinds';
import { diagnose } from '../../support/diagnose';
import { cart, cartBudget, cartPod, crashing, heldByBudget, rollout, unplaced } from './scenes';

const component = (name, options = crashing) => pod(`kube-system/${name}`, { node: 'control', ...options });
const edited = cartBudget(
  { minAvailable: 1, desired: 2, healthy: 2 },
  { metadata: { generation: 2 }, status: { observedGeneration: 1 } },
);
const claiming = { spec: { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] } };
const creating = cartPod('cart-new', { node: 'node-a', waiting: 'ContainerCreating' }, claiming);
const storage = [
  object(kinds.PersistentVolumeClaim, 'shop/data', {
    spec: { volumeName: 'disk' },
    status: { phase: 'Bound' },
  }),
  object(kinds.PersistentVolume, 'disk'),
  object(kinds.VolumeAttachment, 'csi-1', {
    spec: { nodeName: 'node-c', source: { persistentVolumeName: 'disk' } },
  }),
];

test.each([
  [
    'a pod that nobody schedules',
    [heldByBudget(), unplaced(), component('kube-scheduler-a')],
    'kube-scheduler-a',
  ],
  [
    'the same, while another scheduler works',
    [heldByBudget(), unplaced(), component('kube-scheduler-a'), component('kube-scheduler-b', {})],
    'cart-new',
  ],
  [
    'a replica that nobody creates',
    [heldByBudget(), component('kube-controller-manager-a')],
    'kube-controller-manager-a',
  ],
  [
    'a budget that nobody recomputes',
    [
      rollout(),
      cart(),
      cartPod('cart-old', { node: 'node-b' }),
      edited,
      component('kube-controller-manager-a'),
    ],
    'kube-controller-manager-a',
  ],
  [
    'a volume whose driver is down',
    [
      heldByBudget(),
      creating,
      event(
        creating,
        'FailedMount',
        'MountDevice failed for volume "disk" : not found in the list of registered CSI drivers',
      ),
      pod('kube-system/disk-csi-x', {
        node: 'node-a',
        owner: object(kinds.DaemonSet, 'kube-system/disk-csi'),
        ...crashing,
      }),
    ],
    'disk-csi-x',
  ],
  [
    'a volume that a dead node holds',
    [
      heldByBudget(),
      creating,
      storage,
      node('node-c', { silentFor: 60 * 24 * 5 }),
      event(
        creating,
        'FailedAttachVolume',
        'Multi-Attach error for volume "disk" Volume is already exclusively attached',
      ),
    ],
    'node-c',
  ],
])('the walk goes on from %s', async (_, given, culprit) => {
  const [cause] = (await diagnose(given)).causes;
  expect(cause.subject.name).toBe(culprit);
  expect(cause.chain.map(({ subject }) => subject.name)).toContain('cart-old');
});

test('pods that fail alike on one node point at it', async () => {
  const others = ['a', 'b'].map((name) => pod(`tools/${name}`, { node: 'node-a', ...crashing }));
  const { causes } = await diagnose([
    heldByBudget(),
    cartPod('cart-new', { node: 'node-a', ...crashing }),
    others,
  ]);
  expect(causes[0].explanation).toContain('All 3 pods in that state are on Node node-a');
});

test('a readiness gate that nothing sets is named', async () => {
  const gated = cartPod(
    'cart-new',
    { node: 'node-a' },
    {
      spec: { readinessGates: [{ conditionType: 'example.com/registered' }] },
      status: { conditions: [condition('Ready', false, { reason: 'ReadinessGatesNotReady' })] },
    },
  );
  expect((await diagnose([heldByBudget(), gated])).causes[0].title).toContain(
    'readiness gate example.com/registered',
  );
});

test('a pod that an operator runs is not offered for deletion', async () => {
  const primary = cartPod('cart-old', {
    node: 'node-b',
    owner: object({ group: 'example.com', kind: 'Database' }, 'shop/cart'),
  });
  const [{ remedies }] = (await diagnose([rollout(), primary, cartBudget({ expected: 1 })])).causes;
  expect(remedies.map(({ risk }) => risk)).not.toContain('disruptive');
});
