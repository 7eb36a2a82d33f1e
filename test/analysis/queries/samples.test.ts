import { expect, test } from 'vitest';
import { samples } from '../../../sample-bundles';
import { createQueries } from '../../../src/analysis/queries';
import { Analysis } from '../../../src/analysis/analysis';
import { inputsOf } from '../../support/inputs';
import { column } from './open';

async function openSample(id) {
  const sample = samples.find((candidate) => candidate.id === id);
  const analysis = new Analysis();
  const report = await analysis.add(inputsOf(new Map([[sample.fileName, sample.generate()]])));
  return { queries: createQueries(analysis), cluster: report.clusters[0] };
}

test('Harvester shows each node’s step, its machines and the steps of its upgrade', async () => {
  const { queries, cluster } = await openSample('harvester-replica');
  const table = (table) => queries.overviewRows(0, { table }, 0, 9);
  expect((await queries.nodeOverview(0)).tables.map(({ title }) => title)).toEqual([
    'Nodes',
    'Charts',
    'Machines',
  ]);
  expect(column(await table('Nodes'), 'Upgrade step')[0]).toBe('Pre-drained');
  expect(column(await table('Nodes'), 'Target')[0]).toBe(cluster.upgrade.to);
  expect(column(await table('Machines'), 'Node').sort()).toEqual(column(await table('Nodes'), 'Node').sort());
  const hiddenLanes = ['conditions', 'events', 'restarts', 'signals'];
  expect(column(await queries.moments(0, { hiddenLanes }, 0, 99), 'What')).toEqual(
    expect.arrayContaining(['Upgrade created', 'System services done']),
  );
});

test('a chart that cannot be applied shows its state', async () => {
  const { queries } = await openSample('harvester-chart');
  expect(column(await queries.overviewRows(0, { table: 'Charts' }, 0, 9), 'State')).toContain('ErrApplied');
});

test.each(samples.map(({ id }) => id))('every kind of %s can be listed, opened and drawn', async (id) => {
  const { queries } = await openSample(id);
  for (const kind of await queries.kinds(0)) {
    const { rows, columns, total } = await queries.resources(0, kind, 0, 1);
    expect(total).toBe(kind.count);
    const ref = rows[0][columns.indexOf(kind.kind === 'Event' ? 'Reason' : 'Name')].link;
    const answers = [
      await queries.object(0, ref),
      await queries.objectYaml(0, ref, false),
      await queries.diagram(0, ref, []),
    ];
    // Answers cross to the page by structured clone, which classes and functions do not survive.
    expect(structuredClone(answers)).toStrictEqual(answers);
    expect(answers).not.toContain(undefined);
  }
});
