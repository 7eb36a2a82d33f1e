import { describe, expect, test } from 'vitest';
import {
  ago,
  condition,
  deployment,
  event,
  node,
  object,
  pod,
} from '../../../sample-bundles/kubernetes-objects';
import * as kinds from '../../../src/model/kinds';
import { paste } from '../../support/diagnose';
import { inputsOf } from '../../support/inputs';
import { column, open, records } from './open';

const crashing = pod('shop/web-10', {
  node: 'n1',
  labels: { app: 'web', tier: 'front' },
  waiting: 'CrashLoopBackOff',
  lastExit: { reason: 'Error', exitCode: 1 },
  minutes: 90,
});
const Widget = { group: 'example.com', kind: 'Widget' };
const widget = (name, size, ready) =>
  object(Widget, `shop/${name}`, {
    metadata: { labels: { 'example.com/colour': 'red' } },
    spec: { size, paintedAt: ago(5) },
    status: { conditions: [condition('Synced', true), condition('Ready', ready)] },
  });
const definition = object(kinds.CustomResourceDefinition, 'widgets.example.com', {
  spec: {
    group: 'example.com',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [
      { name: 'v1alpha1', additionalPrinterColumns: [{ name: 'Old', jsonPath: '.spec.old' }] },
      {
        name: 'v1',
        additionalPrinterColumns: [
          { name: 'Size', type: 'integer', jsonPath: '.spec.size' },
          { name: 'Ready', type: 'string', jsonPath: '.status.conditions[?(@.type=="Ready")].status' },
          { name: 'Colour', type: 'string', jsonPath: String.raw`.metadata.labels.example\.com/colour` },
          { name: 'Painted', type: 'date', jsonPath: '.spec.paintedAt' },
          { name: 'Broken', type: 'string', jsonPath: '.spec[' },
        ],
      },
    ],
  },
});

const { queries } = await open([
  node('n1'),
  crashing,
  pod('shop/web-2', { node: 'n1', labels: { app: 'web' }, minutes: 10 }),
  pod('bank/db-0', { node: 'n1', labels: { app: 'db' }, minutes: 3000 }),
  deployment('shop/web', { replicas: 2, ready: 1 }),
  event(crashing, 'BackOff', 'Back-off restarting failed container', { minutes: 9 }),
  event(crashing, 'Pulled', 'Image already present', { minutes: 2, type: 'Normal' }),
  definition,
  widget('big', 100, false),
  widget('small', 9, true),
]);
const pods = async (filter = {}) =>
  column(await queries.resources(0, { ...kinds.Pod, ...filter }, 0, 100), 'Name');

test('kinds are counted, with those that are unhealthy', async () => {
  const all = await queries.kinds(0);
  expect(all).toContainEqual({ ...kinds.Pod, count: 3, unhealthy: 1 });
  expect(all).toContainEqual({ ...Widget, count: 2, unhealthy: 1 });
  expect(await queries.namespaces(0, kinds.Pod)).toEqual(['bank', 'shop']);
});

test('pods have the columns of kubectl, with ages from the capture', async () => {
  expect(records(await queries.resources(0, kinds.Pod, 2, 1))).toMatchObject([
    {
      Namespace: 'shop',
      Name: 'web-10',
      Ready: '0/1',
      Status: 'CrashLoopBackOff',
      Restarts: '14',
      Node: 'n1',
      Age: '1 h 30 min',
    },
  ]);
});

test.each([
  [{}, ['db-0', 'web-2', 'web-10']],
  [{ namespace: 'bank' }, ['db-0']],
  [{ namespace: 'sho' }, ['web-2', 'web-10']],
  [{ name: 'WEB-1' }, ['web-10']],
  [{ unhealthyOnly: true }, ['web-10']],
  [{ labels: 'app=web' }, ['web-2', 'web-10']],
  [{ labels: 'app==web, !tier' }, ['web-2']],
  [{ labels: 'tier!=front' }, ['db-0', 'web-2']],
  [{ labels: 'app in (db, web),tier' }, ['web-10']],
  [{ labels: 'app notin (web)' }, ['db-0']],
  [{ by: 'Age' }, ['web-2', 'web-10', 'db-0']],
  [{ by: 'Restarts', isDescending: true }, ['web-10', 'db-0', 'web-2']],
  [{ by: 'constructor' }, ['db-0', 'web-2', 'web-10']],
])('pods filtered and sorted by %j', async (filter, names) => {
  expect(await pods(filter)).toEqual(names);
});

test('a selector that does not parse says how to write one', async () => {
  await expect(pods({ labels: 'app in web' })).rejects.toThrow(
    /“app in web” is not a label selector.*app=web/,
  );
});

test('events come newest first, and are found by their message', async () => {
  expect(column(await queries.resources(0, kinds.Event, 0, 9), 'Reason')).toEqual(['Pulled', 'BackOff']);
  expect(column(await queries.resources(0, { ...kinds.Event, name: 'restarting' }, 0, 9), 'Object')).toEqual([
    'Pod web-10',
  ]);
});

describe('a custom kind', () => {
  test('has the columns that its definition gives its version, and sorts by unparsed fields', async () => {
    expect(records(await queries.resources(0, { ...Widget, by: 'Size' }, 0, 9))).toMatchObject([
      { Name: 'small', Size: '9', Ready: 'True', Colour: 'red', Painted: '5 min', Broken: '' },
      { Size: '100', Ready: 'False' },
    ]);
  });

  test('shows its conditions where its definition was not collected', async () => {
    const { queries } = await open([widget('big', 1, false), widget('small', 1, true)]);
    expect(column(await queries.resources(0, Widget, 0, 9), 'Status')).toEqual(['Ready=False', 'Ready']);
  });
});

test.each([
  [
    'Init:1/2',
    { initContainerStatuses: [{ state: { terminated: { exitCode: 0 } } }, { state: { running: {} } }] },
  ],
  ['Init:Error', { initContainerStatuses: [{ state: { terminated: { exitCode: 1, reason: 'Error' } } }] }],
  ['ExitCode:3', { containerStatuses: [{ state: { terminated: { exitCode: 3 } } }] }],
  ['Evicted', { phase: 'Failed', reason: 'Evicted', containerStatuses: undefined }],
  ['Terminating', {}, { deletionTimestamp: ago(1) }],
])('a pod shows %s', async (shown, status, metadata = {}) => {
  const { queries } = await open([pod('a/b', {}, { metadata, status })]);
  expect(column(await queries.resources(0, kinds.Pod, 0, 1), 'Status')).toEqual([shown]);
});

test('a pasted table keeps its own cells', async () => {
  const { queries } = await open(
    paste(
      '$ kubectl -n shop get pods\nNAME    READY   STATUS             RESTARTS   AGE\nweb-1   1/2     ImagePullBackOff   3          2h\n',
    ),
  );
  expect(records(await queries.resources(0, kinds.Pod, 0, 9))).toMatchObject([
    { Name: 'web-1', Ready: '1/2', Status: 'ImagePullBackOff', Restarts: '3', Age: '2 h' },
  ]);
});

test('a pod that has completed is not unhealthy, though it is not ready', async () => {
  const { queries } = await open(
    paste(
      '$ kubectl get pods\nNAME    READY   STATUS      RESTARTS   AGE\njob-1   0/1     Completed   0          2h\nweb-1   0/1     Error       0          2h\n',
    ),
  );
  expect(column(await queries.resources(0, { ...kinds.Pod, unhealthyOnly: true }, 0, 9), 'Name')).toEqual([
    'web-1',
  ]);
});

test('files that are added show up in answers that were cached', async () => {
  const { queries, analysis } = await open([pod('a/one')]);
  expect((await queries.resources(0, kinds.Pod, 0, 9)).total).toBe(1);
  await analysis.add(inputsOf(new Map([['two.json', JSON.stringify(pod('a/two'))]])));
  expect((await queries.resources(0, kinds.Pod, 0, 9)).total).toBe(2);
});

test('objects are found by any words of kind, namespace and name, the closest first', async () => {
  const found = async (text) =>
    (await queries.findObjects(0, text, 9)).map(({ ref }) => `${ref.kind} ${ref.name}`);
  expect((await found('web'))[0]).toBe('Deployment web');
  expect(await found('pod bank/')).toEqual(['Pod db-0']);
  expect(await found('backoff')).toEqual([]);
});
