import { expect, test } from 'vitest';
import { diagnose } from '../../support/diagnose';
import { lines } from './scenes';

const dialog = (image, repo, nodes, states, services) => [
  ['Download Upgrade Image', `${image}%`],
  ['Creating Upgrade Repository', repo],
  ['Upgrading Node', `${nodes}%`],
  ...states.map((state, index) => [`oak${index + 1}`, state]),
  ['Upgrading System Service', `${services}%`],
];

const LAYOUTS = {
  'on one line': (rows) => rows.map((row) => row.join(' ')),
  'on two lines': (rows) => rows.flat(),
  'as a Markdown table': (rows) => rows.map((row) => `| ${row.join(' | ')} |`),
};

const MOMENTS = [
  ['downloading the ISO', 'harvester/iso-import-failed', dialog(40, 'Pending', 0, ['Pending'], 0)],
  [
    'starting the upgrade repository',
    'harvester/upgrade-repo-unavailable',
    dialog(100, 'Pending', 0, ['Pending'], 0),
  ],
  ['preloading images', 'suc/plan-waiting', dialog(100, 'Succeeded', 0, ['Images preloading', 'Pending'], 0)],
  [
    'upgrading system services',
    'harvester/job-waiting',
    dialog(100, 'Succeeded', 0, ['Images preloaded'], 50),
  ],
  ['upgrading nodes', 'rancher/planner-waiting', dialog(100, 'Succeeded', 0, ['Images preloaded'], 100)],
  [
    'upgrading nodes',
    'harvester/drain-not-finished',
    dialog(100, 'Succeeded', 50, ['Succeeded', 'Pre-drained'], 100),
  ],
];

for (const [layout, write] of Object.entries(LAYOUTS)) {
  test.each(MOMENTS)(`labels and values ${layout}, while %s: %s`, async (phase, rule, rows) => {
    const { upgrade, causes } = await diagnose([lines(write(rows))]);
    expect([upgrade.phase, causes[0]?.rule]).toEqual([phase, rule]);
  });

  test(`a finished upgrade ${layout} has no cause`, async () => {
    const { upgrade, causes } = await diagnose([
      lines(write(dialog(100, 'Succeeded', 100, ['Succeeded'], 100))),
    ]);
    expect([upgrade.status, causes]).toEqual(['none', []]);
  });
}

test('a failed node is explained by the message below it', async () => {
  const { upgrade, causes } = await diagnose([
    lines([
      'Upgrading Node 0%',
      'oak1 Failed',
      'Job was active longer than specified deadline',
      'oak2 Pending',
      'Upgrading System Service 0%',
    ]),
  ]);
  expect(upgrade.status).toBe('failed');
  expect(causes[0].title).toMatch('preload job on node oak1 was stopped at its deadline');
});

test.each([
  ['YAML', ['oak1:', '  state: Waiting Reboot']],
  ['JSON', ['```', '{', '  "oak1": { "state": "Waiting Reboot" }', '}', '```']],
  ['a list', ['- oak1: Waiting Reboot']],
])('node states alone are read as %s', async (_, text) => {
  const { causes } = await diagnose([lines(text)]);
  expect(causes[0].title).toMatch('oak1 stays at Waiting Reboot');
  expect(causes[0].evidence[0].excerpt).toMatch('Waiting Reboot');
});

test("another tool's progress is not Harvester's", async () => {
  expect(
    (await diagnose([lines(['Upgrading Nodes: 50%', 'worker-a Succeeded', 'worker-b Pending'])])).causes,
  ).toEqual([]);
});
