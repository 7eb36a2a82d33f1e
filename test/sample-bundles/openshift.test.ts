import { gunzipSync } from 'node:zlib';
import { unpackTar } from 'modern-tar';
import { expect, test } from 'vitest';
import { samples } from '../../sample-bundles';
import { Analysis } from '../../src/analysis/analysis';
import { inputsOf } from '../support/inputs';

const sampleWith = (id) => samples.find((sample) => sample.id === id);

test.each([
  [
    'openshift-drain',
    'stuck',
    ['kubernetes/pod-unschedulable'],
    ['version', 'worker', 'worker-3', 'db-0', 'db', 'db-1'],
  ],
  [
    'openshift-not-pivoted',
    'failed',
    ['openshift/os-not-pivoted'],
    ['version', 'machine-config', 'master', 'master-1'],
  ],
  ['openshift-healthy', 'progressing', [], undefined],
])('%s tells its story', async (id, status, rules, chain) => {
  const { fileName, generate } = sampleWith(id);
  const { input, clusters } = await new Analysis().add(inputsOf(new Map([[fileName, generate()]])));
  const [{ upgrade, causes, observations }] = clusters;
  expect(input.problems).toEqual([]);
  expect(upgrade.status).toBe(status);
  expect(causes.map(({ rule }) => rule)).toEqual(rules);
  expect(causes[0]?.chain.map(({ subject }) => subject.name)).toEqual(chain);
  expect(observations).toEqual([]);
});

test('a sample is the same every time, says that it is synthetic, and opens in another tar reader', async () => {
  const { generate } = sampleWith('openshift-healthy');
  expect(generate()).toEqual(generate());
  const entries = await unpackTar(gunzipSync(generate()));
  expect(new TextDecoder().decode(entries[0].data)).toContain('synthetic');
  expect(entries.at(-1).header.name).toMatch(/^.{100,}\/member_list\.json$/);
});

test('the samples stay three clusters when dropped together', async () => {
  const files = samples
    .filter(({ id }) => id.startsWith('openshift'))
    .map(({ fileName, generate }) => [fileName, generate()]);
  const { clusters } = await new Analysis().add(inputsOf(files));
  expect(clusters.map(({ upgrade }) => upgrade.status).sort()).toEqual(['failed', 'progressing', 'stuck']);
});
