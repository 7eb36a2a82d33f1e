import { expect, test } from 'vitest';
import { unframed } from '../../../src/readers/logs/frame';
import { diagnose, paste } from '../../support/diagnose';
import { pasted } from '../../support/pasted';

const REFUSAL = `E0312 09:00:00.123456 1 drain.go:110] error when evicting pods/"postgres-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`;

const boxed = (title, lines, width = 200) => [
  `┌──── ${title} ────┐`,
  ...lines.map((line) => `│ ${line.padEnd(width)} │`),
  `└${'─'.repeat(width + 2)}┘`,
];

test.each([
  ['both borders', '│   name: web    │', '  name: web'],
  ['the left alone', '│ Error: it broke', 'Error: it broke'],
  ['the right alone', 'it broke      │\r', 'it broke'],
  ['a double border', '║ it broke ║', 'it broke'],
  ['an empty line', '│      │', ''],
  ['a title', '╭── Pods(all)[2] ──╮', 'Pods(all)[2]'],
  ['the bottom', '└──────┘', ''],
  ['no branch of a tree', '│ └─Machine/a  True  3m', '│ └─Machine/a  True  3m'],
  ['no bar inside a line', 'a │ b', 'a │ b'],
])('takes off %s', (_, raw, inside) => expect(unframed(raw)).toBe(inside));

test('a log in a box has the speaker of its title', () => {
  expect(pasted(boxed('Logs(ops/drainer-0:main)[tail]', [REFUSAL])).sections).toMatchObject([
    { namespace: 'ops', pod: 'drainer-0', container: 'main' },
  ]);
});

test('a line that the box wrapped is joined, and cited with its borders', async () => {
  const lines = boxed('Logs(ops/drainer-0)[1m]', REFUSAL.match(/.{1,70}/g), 70);
  const { causes } = await diagnose([paste(lines.join('\n'))]);
  expect(causes[0]).toMatchObject({ rule: 'kubernetes/pdb-blocks-drain' });
  expect(causes[0].evidence[0].excerpt).toBe(lines.slice(1, -1).join('\n'));
});

const PODS = [
  'NAME↑     PF READY STATUS            RESTARTS CPU MEM %CPU/R %MEM/L IP        NODE    AGE',
  'web-0     ●  0/1   CrashLoopBackOff        14   1  20    n/a     12 10.0.0.7  node-a  3d2h',
];

test.each([
  ['line by line', '\n'],
  ['run together', ' '],
])("k9s's table of pods is read %s", (_, glue) => {
  const [title, ...rest] = boxed('Pods(shop)[1]', PODS, 100);
  expect(pasted([title, rest.slice(0, -1).join(glue)]).values).toMatchObject([
    {
      kind: 'Pod',
      metadata: { name: 'web-0', namespace: 'shop' },
      spec: { nodeName: 'node-a' },
      status: {
        containerStatuses: [{ restartCount: 14, state: { waiting: { reason: 'CrashLoopBackOff' } } }],
      },
    },
  ]);
});

test('YAML in a box keeps its indentation and its lines', () => {
  const yaml = [
    'apiVersion: v1',
    'kind: Node',
    'metadata:',
    '  name: node-a',
    'spec:',
    '  unschedulable: true',
  ];
  const { values, cited } = pasted(boxed('YAML(node-a)', yaml, 30));
  expect(values).toMatchObject([{ metadata: { name: 'node-a' }, spec: { unschedulable: true } }]);
  expect(cited(0, 'spec', 'unschedulable')).toMatch(/^│ {3}unschedulable: true +│$/);
});
