import { expect, test } from 'vitest';
import { analyse, paste } from '../../support/diagnose';
import { pasted } from '../../support/pasted';

const POD = ['apiVersion: v1', 'kind: Pod', 'metadata:', '  name: web-0', 'status:', '  phase: Pending'];
const condition = (type, indent = '') =>
  [
    '- lastTransitionTime: "2025-03-04T10:15:02Z"',
    `  message: 'about ${type},`,
    "    folded'",
    '  status: "True"',
    `  type: ${type}`,
  ].map((line) => indent + line);
const conditions = (...types) =>
  types.map((type) => ({ type, status: 'True', message: `about ${type}, folded` }));

test('YAML between other text is whole, and the rest stays text', () => {
  const { objects, sections, cited } = pasted(['Warning: deprecated', ...POD, 'error: later']);
  expect(objects).toMatchObject([{ detail: 'whole', line: 2, endLine: 7 }]);
  expect(sections.map(({ firstLine }) => firstLine)).toEqual([1, 8]);
  expect(cited(0, 'status', 'phase')).toBe('phase: Pending');
});

test("an argument '--' is no gap", () => {
  expect(pasted([...POD, 'spec:', '  args:', '  - --']).objects).toMatchObject([
    { detail: 'whole', value: { spec: { args: ['--'] } } },
  ]);
});

test('documents stay apart', () => {
  expect(pasted([...POD, '---', ...POD]).objects).toMatchObject([{ detail: 'whole' }, { detail: 'whole' }]);
});

test('a gap that hides a parent does not move fields under another', () => {
  const { objects, values, cited } = pasted([
    ...POD.slice(0, 4),
    '...',
    '  conditions:',
    ...condition('Ready', '  '),
  ]);
  expect(values).toEqual([
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'web-0' },
      status: { conditions: [expect.objectContaining({ type: 'Ready' })] },
    },
  ]);
  expect(objects[0].detail).toBe('partial');
  expect(cited(0, 'status', 'conditions', 0, 'type')).toBe('type: Ready');
});

test('a fragment that starts inside a list item is one object with the rest', () => {
  const { values, cited } = pasted([
    '$ oc get mcp worker -o yaml',
    ...condition('A', '  ').slice(1),
    '[...]',
    ...condition('B', '  '),
    '  machineCount: 3',
  ]);
  expect(values).toMatchObject([
    {
      kind: 'MachineConfigPool',
      metadata: { name: 'worker' },
      status: { conditions: conditions('A', 'B'), machineCount: 3 },
    },
  ]);
  expect(cited(0, 'status', 'conditions', 1, 'type')).toBe('type: B');
});

test.each([
  [
    "its first line's indentation",
    [condition('NodeDegraded')[0], ...condition('NodeDegraded', '  ').slice(1)],
  ],
  ['all indentation', condition('NodeDegraded').map((line) => line.trim())],
  ['its line breaks', condition('NodeDegraded').join(' ').replace(/ +/g, ' ')],
])('conditions survive the loss of %s', (_, lines) => {
  expect(pasted(lines).values).toMatchObject([
    { kind: 'MachineConfigPool', status: { conditions: conditions('NodeDegraded') } },
  ]);
});

test('a fragment of unknown kind keeps its folded messages', () => {
  expect(pasted(['conditions:', ...condition('Ready')]).values).toEqual([
    { status: { conditions: [expect.objectContaining(conditions('Ready')[0])] } },
  ]);
});

const JSON_LIST = JSON.stringify(conditions('A', 'B'), null, 2);
test.each([
  ["-o json | jq '.status.conditions'", JSON_LIST],
  ['-o json | jq .status.conditions[]', conditions('A', 'B').map((item) => JSON.stringify(item, null, 2))],
  ["-o jsonpath='{.status.conditions}'", `${JSON.stringify(conditions('A', 'B'))}me@host:~$ date`],
  ['-o json', ['...', `"conditions": ${JSON_LIST.replace(/\n]$/, ',\n...\n]')},`, '}']],
])('JSON from %s', (flags, output) => {
  expect(pasted([`$ kubectl get machine m -n ops ${flags}`, output].flat()).values).toMatchObject([
    {
      kind: 'Machine',
      metadata: { name: 'm', namespace: 'ops' },
      status: { conditions: conditions('A', 'B') },
    },
  ]);
});

test('JSON that stops early is marked as cut', () => {
  const text = JSON.stringify(
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' }, status: { phase: 'Pending', podIP: 'x' } },
    null,
    2,
  );
  expect(pasted(text.split('\n').slice(0, -3))).toMatchObject({
    isCut: true,
    objects: [{ detail: 'partial', value: { status: { phase: 'Pending' } } }],
  });
});

test('a single picked value goes where it came from, and an error does not', () => {
  const command = '$ kubectl get volumes.longhorn.io/v -o jsonpath={.status.robustness}';
  expect(pasted([command, 'degraded']).values).toMatchObject([
    { kind: 'Volume', status: { robustness: 'degraded' } },
  ]);
  expect(pasted([command, 'Error from server (NotFound): not found']).values).toEqual([]);
});

test('annotations picked out by grep', () => {
  const { values } = pasted([
    '$ oc describe node a | grep state',
    '          machineconfiguration.openshift.io/state: Degraded',
    '          example.com/state: x',
  ]);
  expect(values).toMatchObject([
    {
      kind: 'Node',
      metadata: { name: 'a', annotations: { 'machineconfiguration.openshift.io/state': 'Degraded' } },
    },
  ]);
});

test('a paste that is valid YAML still has its root prompt read', async () => {
  const { analysis } = await analyse(
    paste(['# oc get mcp worker -o yaml', 'status:', '  machineCount: 3'].join('\n'), 'pool.yaml'),
  );
  expect(
    analysis.clusters[0].context.graph.get(
      { group: 'machineconfiguration.openshift.io', kind: 'MachineConfigPool' },
      'worker',
    ),
  ).toBeDefined();
});

test('loose fields go under spec or metadata where they belong there', () => {
  const command = '$ oc get mcp worker -o yaml';
  expect(pasted([`${command} | grep paused`, '  paused: true']).values).toMatchObject([
    { spec: { paused: true } },
  ]);
  expect(pasted([command, '  replicas: 3', 'status:', '  replicas: 2']).values).toMatchObject([
    { spec: { replicas: 3 }, status: { replicas: 2 } },
  ]);
  expect(pasted(['  name: a', '  uid: b', 'spec:', '  machineConfigSelector: {}']).values).toMatchObject([
    { kind: 'MachineConfigPool', metadata: { name: 'a' } },
  ]);
});

test('JSON that starts inside an item is one object with the rest', () => {
  const lines = JSON.stringify(
    { status: { conditions: conditions('A', 'B'), phase: 'Running' } },
    null,
    2,
  ).split('\n');
  expect(pasted(['$ kubectl get machine m -o json', ...lines.slice(4)]).values).toMatchObject([
    { kind: 'Machine', status: { conditions: conditions('A', 'B'), phase: 'Running' } },
  ]);
});

test('a kind whose apiVersion was cut off gets its group', async () => {
  const { analysis } = await analyse(
    paste('kind: Deployment\nmetadata:\n  name: web\n  namespace: shop\n', 'web.yaml'),
  );
  expect(analysis.clusters[0].context.graph.all({ group: 'apps', kind: 'Deployment' })).toHaveLength(1);
});

test.each(["'", '"'])('an object that is cut inside a value in %s keeps all of it', (quote) => {
  const { values, cited } = pasted([
    'apiVersion: v1',
    'kind: Pod',
    'metadata:',
    '  name: web-0',
    'status:',
    '  conditions:',
    '  - type: Ready',
    `    message: ${quote}one: two`,
    '      three',
  ]);
  expect(values).toMatchObject([{ kind: 'Pod', status: { conditions: [{ message: 'one: two three' }] } }]);
  expect(cited(0, 'status', 'conditions', 0, 'message')).toMatch('one: two');
});

test('a gap may hide both `metadata:` and `status:`', () => {
  const cut = ['...', '  labels:', '    team: blue', '...', '  phase: Pending'];
  const { values } = pasted(['$ kubectl get pod web-0 -o yaml', ...cut, ''].join('\n'));
  expect(values.find(({ status }) => status)?.status).toEqual({ phase: 'Pending' });
  expect(values[0].metadata).toEqual({ name: 'web-0', labels: { team: 'blue' } });
});
