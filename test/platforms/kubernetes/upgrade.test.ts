import { describe, expect, test } from 'vitest';
import { ago, condition, event, node, pod } from '../../../sample-bundles/kubernetes-objects';
import { diagnose, paste } from '../../support/diagnose';
import { cartBudget, cartPod, heldByBudget, rollout } from './scenes';

const held = [cartPod('cart-old', { node: 'node-b' }), cartBudget({ expected: 1 })];
const stopping = (minutes) =>
  cartPod('cart-old', { node: 'node-b' }, { metadata: { deletionTimestamp: ago(minutes) } });
const inPool = (label, name, options) =>
  node(name, { ...options, labels: { [label]: 'apps', ...options.labels } });

describe('the status of a node rollout', () => {
  test.each([
    ['one version and no cordon', [node('node-a'), node('node-b')], 'none'],
    [
      'versions that have differed for weeks',
      [node('node-a', { version: 'v1.29.2' }), node('node-b')],
      'none',
    ],
    [
      'a cordon for maintenance',
      [node('node-a'), node('node-b', { cordonedFor: 90 }), held, pod('shop/web', { node: 'node-b' })],
      'none',
    ],
    [
      'a drain that left only a held pod, on one version',
      [node('node-a'), node('node-b', { cordonedFor: 90 }), held],
      'stuck',
    ],
    ['a drain that has just begun', rollout(2), 'progressing'],
    ['an empty node that nobody takes further', rollout(120), 'stuck'],
    ['an empty node set aside weeks ago', rollout(60 * 24 * 20), 'none'],
    [
      'a scale-down',
      [
        node('node-a', { version: 'v1.29.2' }),
        node(
          'node-b',
          {},
          { spec: { unschedulable: true, taints: [{ key: 'ToBeDeletedByClusterAutoscaler' }] } },
        ),
        held,
      ],
      'none',
    ],
    [
      'a long drain whose latest replacement is starting',
      [heldByBudget(), cartPod('cart-new', { node: 'node-a', ready: false, minutes: 2 })],
      'progressing',
    ],
    [
      'the same, with the rest of the pool cordoned and waiting',
      [
        heldByBudget(),
        cartPod('cart-new', { node: 'node-a', ready: false, minutes: 2 }),
        node('node-c', { cordonedFor: 90 }),
        pod('shop/web', { node: 'node-c' }),
      ],
      'progressing',
    ],
    [
      'a replacement that has been starting for an hour',
      [heldByBudget(), cartPod('cart-new', { node: 'node-a', ready: false })],
      'stuck',
    ],
    ['a pod within its grace period', [rollout(15), stopping(-5)], 'progressing'],
    ['a pod well past it', [rollout(30), stopping(20)], 'stuck'],
    [
      'an emptied node whose kubelet has just come back',
      [
        rollout().slice(0, 2),
        node('node-b', { cordonedFor: 45, conditions: [condition('Ready', true, { minutes: 2 })] }),
      ],
      'progressing',
    ],
    [
      'a young drain beside a node that died yesterday',
      [rollout(3), node('node-c', { silentFor: 1500 })],
      'progressing',
    ],
    [
      'pods without nodes, and the event of a cordon',
      [held, event(node('node-b'), 'NodeNotSchedulable', 'cordoned', { minutes: 50, type: 'Normal' })],
      'stuck',
    ],
    ['pods without nodes', [pod('shop/web')], 'unknown'],
  ])('%s', async (_, given, status) => {
    const { upgrade, causes } = await diagnose(given);
    expect(upgrade.status).toBe(status);
    expect(causes.length > 0).toBe(status === 'stuck');
  });

  test('gives versions, phases and the last progress', async () => {
    expect((await diagnose(heldByBudget())).upgrade).toMatchObject({
      from: 'v1.28.6',
      to: 'v1.29.2',
      lastProgressAt: '2024-03-12T08:11:00Z',
      phases: [
        { name: 'Control plane', state: 'done', done: 1, total: 1 },
        { name: 'Workers', state: 'active', done: 1, total: 2 },
      ],
    });
  });

  test.each([
    ['eks.amazonaws.com/nodegroup', { labels: { 'eks.amazonaws.com/nodegroup-image': 'ami-2' } }, 'aws eks'],
    ['cloud.google.com/gke-nodepool', { version: 'v1.28.6-gke.2' }, 'gcloud container'],
    [
      'kubernetes.azure.com/agentpool',
      { labels: { 'kubernetes.azure.com/node-image-version': '2' } },
      'az aks',
    ],
  ])('a managed pool, by %s', async (label, fresh, command) => {
    const cluster = await diagnose([
      inPool(label, 'node-a', fresh),
      inPool(label, 'node-b', { cordonedFor: 45 }),
      held,
      pod('shop/web', { node: 'node-b' }),
    ]);
    expect(cluster.upgrade).toMatchObject({ status: 'stuck', subject: { name: 'apps' } });
    expect(cluster.missing.map((missing) => missing.command).join()).toContain(command);
  });

  test('a provider that gave up', async () => {
    const { upgrade, causes } = await diagnose([
      paste(
        'PodEvictionFailure: Reached max retries while trying to evict pods from nodes in node group apps',
      ),
    ]);
    expect(upgrade.status).toBe('failed');
    expect(causes[0].explanation).toContain('disruption budget');
  });
});

describe('a pasted node that is not ready', () => {
  const table = (status, age) =>
    `NAME     STATUS                        ROLES    AGE   VERSION\nnode-a   Ready                         <none>   90d   v1.28.6\nnode-b   ${status.padEnd(30)}<none>   ${age.padEnd(6)}v1.29.2\n`;
  const wentDown = (when) =>
    `$ kubectl get events\nLAST SEEN   TYPE     REASON         OBJECT        MESSAGE\n${when.padEnd(12)}Normal   NodeNotReady   node/node-b   Node node-b status is now: NodeNotReady`;
  test.each([
    ['has only just joined', table('NotReady', '20s'), false],
    ['joined an hour ago', table('NotReady', '64m'), true],
    [
      'was drained and went down a minute ago',
      table('NotReady,SchedulingDisabled', '90d') + wentDown('55s'),
      false,
    ],
    [
      'was drained and went down long ago',
      table('NotReady,SchedulingDisabled', '90d') + wentDown('48m'),
      true,
    ],
  ])('%s', async (_, text, isCause) => {
    expect((await diagnose([paste(text)])).causes.length > 0).toBe(isCause);
  });
});

test('a described pod within its grace period is no cause', async () => {
  const text =
    'Name:  feed-1\nNode:  node-a/10.0.0.4\nStatus:  Terminating (lasts <invalid>)\nTermination Grace Period:  120s';
  expect((await diagnose([paste(`$ kubectl describe pod feed-1\n${text}`)])).causes).toEqual([]);
});
