import { describe, expect, test } from 'vitest';
import { budget, deployment, node, object, pod } from '../../../sample-bundles/kubernetes-objects';
import {
  clusterOperator,
  clusterVersion,
  controllerPod,
  machine,
  pool,
  RELEASES,
  renderedConfig,
} from '../../../sample-bundles/openshift-objects';
import { DaemonSet, Node } from '../../../src/model/kinds';
import { refTo } from '../../../src/model/ref';
import { podLog } from '../../support/diagnose';
import { column, open, records } from './open';

const { from, to } = RELEASES;

describe('on OpenShift', async () => {
  const reason = 'failed to drain node: worker-2 after 1 hour';
  const workers = [
    machine('worker-1', 'done'),
    machine('worker-2', 'failed', { minutes: 130, reason }),
    machine('worker-10', 'queued'),
    machine('worker-9', 'queued'),
  ];
  const labels = { app: 'db' };
  const owner = deployment('shop/db', { replicas: 1, labels });
  const controller = controllerPod('worker-1');
  const { queries, lineOf } = await open([
    clusterVersion({ startedAgo: 300 }),
    ['machine-config', 'dns'].map((name) => clusterOperator(name, from)),
    clusterOperator('etcd', to),
    workers,
    pool('worker', workers),
    [from, to].map((release) => renderedConfig('worker', release)),
    owner,
    pod('shop/db-0', { node: 'worker-2', labels, owner }),
    pod('shop/web', { node: 'worker-2' }),
    pod('shop/agent', { node: 'worker-2', owner: object(DaemonSet, 'shop/agent') }),
    budget('shop/db', { labels, minAvailable: 1, healthy: 1, desired: 1, expected: 1 }),
    controller,
    podLog(controller, 'machine-config-controller', [
      `error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`,
    ]),
  ]);
  const rows = (question) => queries.overviewRows(0, { table: 'Nodes', ...question }, 0, 99);

  test('nodes in trouble come first, with pool, releases, step and cordon', async () => {
    expect(records(await rows())).toMatchObject([
      {
        Node: 'worker-2',
        Pool: 'worker',
        Version: from,
        Target: to,
        'Upgrade step': 'Failed',
        Cordoned: '2 h 10 min',
        Drain: 'Held by 1 pod',
      },
      { Node: 'worker-9', 'Upgrade step': 'Queued', Cordoned: '' },
      { Node: 'worker-10' },
      { Node: 'worker-1', Version: to, 'Upgrade step': 'Done', Readiness: 'Ready' },
    ]);
  });

  test('they are counted by step, filtered and sorted', async () => {
    const { steps } = await queries.nodeOverview(0);
    expect(steps.map(({ cell, count }) => `${count} ${cell.text}`)).toEqual([
      '1 Failed',
      '2 Queued',
      '1 Done',
    ]);
    expect(column(await rows({ step: 'Queued', by: 'Node', isDescending: true }), 'Node')).toEqual([
      'worker-10',
      'worker-9',
    ]);
    expect(column(await rows({ text: 'DONE' }), 'Node')).toEqual(['worker-1']);
  });

  test('operators are in the order of the upgrade', async () => {
    const operators = records(await rows({ table: 'Operators' })).map(
      (row) => `${row.Operator} ${row.Upgrade}`,
    );
    expect(operators).toEqual(['etcd Done', 'dns Not yet', 'machine-config Not yet']);
    expect(records(await rows({ table: 'Pools' }))).toMatchObject([{ State: 'Degraded', Updated: '1/4' }]);
  });

  test('a drain lists each pod with its decision, and the line on which it was refused', async () => {
    const { drain, message } = await queries.nodeDetail(0, refTo(Node, 'worker-2'));
    expect(records(drain)).toMatchObject([
      { Pod: 'shop/db-0', Eviction: 'Blocked', Budget: 'db' },
      { Pod: 'shop/web', Eviction: 'Can be evicted' },
      { Pod: 'shop/agent', Eviction: 'Stays' },
    ]);
    expect(await lineOf(drain.rows[0].at(-1))).toContain('error when evicting');
    expect(await lineOf(message)).toContain(reason);
  });

  test('a node whose pods were not collected is not called drainable', async () => {
    const { drain, command } = await queries.nodeDetail(0, refTo(Node, 'worker-9'));
    expect(drain.note).toMatch(/cannot be told/);
    expect(command).toBe('oc get pods,pdb -A -o yaml');
  });
});

test('on plain Kubernetes the step is told from kubelets and cordons', async () => {
  const { queries } = await open([
    node('a', { version: 'v1.29.1' }),
    node('b', { cordonedFor: 3 }),
    node('c'),
  ]);
  const steps = records(await queries.overviewRows(0, { table: 'Nodes', by: 'Node' }, 0, 9));
  expect(steps.map((row) => `${row.Target} ${row['Upgrade step']}`)).toEqual([
    'v1.29.1 Done',
    'v1.29.1 Draining',
    'v1.29.1 Queued',
  ]);
});

test('a storage guard holds a drain only once the node is cordoned', async () => {
  const labels = { app: 'storage' };
  const evictionOn = async (options) => {
    const { queries } = await open([
      node('n1', options),
      pod('longhorn-system/instance-manager-1', { node: 'n1', labels }),
      budget('longhorn-system/instance-manager-1', {
        labels,
        minAvailable: 1,
        healthy: 1,
        desired: 1,
        expected: 1,
      }),
    ]);
    return column((await queries.nodeDetail(0, refTo(Node, 'n1'))).drain, 'Eviction');
  };
  expect(await evictionOn({})).toEqual(['Guarded']);
  expect(await evictionOn({ cordonedFor: 30 })).toEqual(['Blocked']);
});
