import { describe, expect, test } from 'vitest';
import { ago, budget, condition, pod } from '../../../sample-bundles/kubernetes-objects';
import {
  clusterOperator,
  clusterVersion,
  machine,
  pool,
  renderedConfig,
} from '../../../sample-bundles/openshift-objects';
import { diagnose, paste } from '../../support/diagnose';
import {
  atMasters,
  atOperators,
  atWorkers,
  degraded,
  NEW,
  OLD,
  refused,
  poolRow,
  versionRow,
  working,
} from './clusters';

const rolling = (minutes) =>
  clusterOperator('etcd', OLD, { conditions: [condition('Progressing', true, { minutes })] });
const installing = { status: { history: [{ state: 'Partial', version: OLD, startedTime: ago(90) }] } };

describe('status', () => {
  test.each([
    ['an idle cluster', [clusterVersion(), clusterOperator('etcd', OLD)], 'none'],
    ['an idle cluster with a degraded operator', [clusterVersion(), degraded('console', 'broken')], 'none'],
    ['an installation', [clusterVersion({}, installing), degraded('console', 'broken')], 'none'],
    ['a request being checked', [clusterVersion({ requested: NEW })], 'progressing'],
    ['a refused request', [refused('Loading payload failed version="x"')], 'blocked'],
    ['an operator within its time', atOperators([rolling(15)]), 'progressing'],
    ['an operator past its time', atOperators([rolling(50)]), 'stuck'],
    [
      'an operator degraded for a few minutes',
      atOperators([degraded('console', 'broken', { minutes: 5 })], 20),
      'progressing',
    ],
    ['a later operator degraded', atOperators([rolling(5), degraded('network', 'broken')]), 'progressing'],
    ['a drain of a few minutes', atWorkers([machine('worker-1', 'draining')]), 'progressing'],
    ['a drain of two hours', atWorkers([machine('worker-1', 'draining', { minutes: 120 })]), 'stuck'],
    ['a reboot of a few minutes', atWorkers([machine('worker-1', 'rebooting')]), 'progressing'],
    ['a reboot of an hour', atWorkers([machine('worker-1', 'rebooting', { minutes: 60 })]), 'stuck'],
    ['a pool where nothing moves', atWorkers([machine('worker-1', 'queued')]), 'stuck'],
    ['a finished upgrade', atWorkers([machine('worker-1', 'done')]), 'none'],
    ['a row of a young upgrade', [versionRow('9m', working)], 'progressing'],
    ['a row of an old upgrade', [versionRow('9h', working)], 'stuck'],
    [
      'a row that says Unable',
      [versionRow('50m', `Unable to apply ${NEW}: the cluster operator etcd is degraded`)],
      'stuck',
    ],
    ['a sentence of progress, without a time', [paste(working)], 'unknown'],
    [
      'a row with the noise of an API restart',
      [
        versionRow('55m', working),
        paste(
          'E0312 09:00:00.000000 1 reflector.go:1] Failed to watch *v1.Node: connection refused',
          'log.txt',
        ),
      ],
      'progressing',
    ],
    [
      'a row with an operator that has just gone',
      [
        versionRow('55m', working),
        paste(
          `console   ${NEW}   False   False   False   2m   RouteHealthAvailable: failed to GET route`,
          'co.txt',
        ),
      ],
      'progressing',
    ],
    [
      'a saved ClusterVersion beside a failing operator',
      [
        paste(JSON.stringify(clusterVersion({ startedAgo: 1 })), 'cv.json'),
        paste('ImagePrunerDegraded: Job has reached the specified backoff limit'),
      ],
      'stuck',
    ],
    [
      'a node that is down while others move',
      atWorkers(
        [
          machine('worker-1', 'draining'),
          machine('worker-2', 'queued', {}, { status: { conditions: [condition('Ready', false)] } }),
        ],
        {},
        { spec: { maxUnavailable: 3 } },
      ),
      'progressing',
    ],
    ['a pool row with no error', [poolRow('True')], 'unknown'],
    [
      'workers that follow a control plane just done',
      [paste(`version   ${NEW}   True   False   4m   Cluster version is ${NEW}`), poolRow('True')],
      'progressing',
    ],
    ['a sentence of success', [paste(`Cluster version is ${NEW}`)], 'none'],
  ])('%s', async (_, given, status) => {
    const { upgrade, causes } = await diagnose(given);
    expect(upgrade.status).toBe(status);
    expect(causes.length > 0).toBe(status === 'stuck' || status === 'blocked');
  });

  test('a later change of configuration is no upgrade, and its stall is the first observation', async () => {
    const stalled = machine(
      'worker-1',
      'failed',
      { reason: 'error enabling units: no such unit' },
      { status: { nodeInfo: { kubeletVersion: 'v1.28.7+6e2789b' } } },
    );
    const { upgrade, causes, observations } = await diagnose(atWorkers([stalled], { minutes: 100 }));
    expect([upgrade.status, causes]).toEqual(['none', []]);
    expect(observations[0].title).toContain('no such unit');
  });

  test('a budget that can never allow an eviction does not wait for the clock', async () => {
    const labels = { app: 'db' };
    const held = [
      pod('shop/db-0', { node: 'worker-1', labels }),
      budget('shop/db', { labels, maxUnavailable: 0, healthy: 1, desired: 1, expected: 1 }),
    ];
    const { upgrade, causes } = await diagnose([atWorkers([machine('worker-1', 'draining')]), held]);
    expect([upgrade.status, causes[0].rule]).toEqual(['stuck', 'kubernetes/pdb-blocks-drain']);
  });
});

test('versions, phases and last progress', async () => {
  const masters = [
    machine('master-1', 'done', { minutes: 120 }),
    machine('master-2', 'draining', { minutes: 119 }),
    machine('master-3', 'queued'),
  ];
  const { upgrade } = await diagnose([
    atMasters(masters),
    pool('worker', [machine('worker-1', 'done')]),
    renderedConfig('master', OLD),
  ]);
  expect(upgrade).toMatchObject({
    from: OLD,
    to: NEW,
    phase: 'updating masters',
    startedAt: ago(260),
    lastProgressAt: ago(120),
  });
  expect(upgrade.phases.slice(2)).toEqual([
    { name: 'Masters', state: 'active', done: 1, total: 3 },
    { name: 'Workers', state: 'done', done: 1, total: 1 },
  ]);
});

test('versions from a table of operators alone', async () => {
  const table = `NAME      VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE\ndns       4.9.9     True        False         False      9d\netcd      4.10.1    True        False         False      9d\n`;
  const { upgrade, causes } = await diagnose([paste(table)]);
  expect(upgrade).toMatchObject({ from: '4.9.9', to: '4.10.1' });
  expect([upgrade.status, causes]).toEqual(['unknown', []]);
});

test('the message that every upgrade shows is dismissed', async () => {
  const { dismissed } = await diagnose([
    paste(
      'pool master has not progressed to latest configuration: controller version mismatch for rendered-master-0a expected a has b',
    ),
  ]);
  expect(dismissed.map(({ title }) => title).join()).toContain('controller version mismatch');
});

test.each([
  ['About an hour', 'progressing'],
  ['2 days', 'stuck'],
])("an update that a must-gather's summary shows running for %s is %s", async (age, status) => {
  const summary = `ClusterVersion: Updating to "${NEW}" from "${OLD}" for ${age}: ${working}`;
  expect((await diagnose([paste(summary)])).upgrade).toMatchObject({ status, from: OLD, to: NEW });
});
