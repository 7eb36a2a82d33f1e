import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { samples } from '../../sample-bundles';
import { Analysis } from '../../src/analysis/analysis';
import { evidencePack } from '../../src/analysis/evidence-pack';
import { openPaths } from '../../src/cli/inputs';
import { Node } from '../../src/model/kinds';
import { anonymizeReport } from '../../src/report/anonymize';
import { printableJson } from '../../src/report/printable';
import schema from '../../src/report/report.schema.json';
import { parseSavedReport } from '../../src/report/saved-report';
import { dropped } from '../report/reports';
import { sharedCases } from '../support/cases';
import { inputsOf } from '../support/inputs';

// Closed, so that a field which the schema does not describe fails here.
const closed = JSON.parse(JSON.stringify(schema), (_key, value) =>
  value?.type === 'object' ? { ...value, additionalProperties: false } : value,
);
const validate = new Ajv().compile(closed);

const verdicts = ({ clusters }) =>
  clusters.map(({ upgrade: { status, from, to }, causes }) => ({
    status,
    from,
    to,
    causes: causes.map(({ rule, subject, confidence }) => ({ rule, subject, confidence })),
  }));

async function checkHandOff(inputs, objects?) {
  const analysis = new Analysis();
  const report = await analysis.add(inputs);
  if (objects)
    expect(report.clusters[0].objects).toSatisfy((count) => count >= objects[0] && count <= objects[1]);

  for (const saved of [report, anonymizeReport(report)].map(printableJson)) {
    validate(JSON.parse(saved));
    expect(validate.errors).toBeNull();
    expect(parseSavedReport(saved)).toEqual(JSON.parse(saved));
  }

  const plain = await evidencePack(analysis, report);
  expect(verdicts((await dropped('pack.zip', plain.bytes)).report)).toEqual(verdicts(report));
  expect(plain.bytes.length).toBeLessThan(300_000);

  const anonymous = await evidencePack(analysis, report, { anonymize: true });
  const promised = JSON.parse(anonymous.files.find(({ path }) => path.endsWith('report.json')).text);
  expect(verdicts((await dropped('pack.zip', anonymous.bytes)).report)).toEqual(verdicts(promised));
  expect([plain.isFaithful, anonymous.isFaithful]).toEqual([true, true]);

  const { context, report: cluster } = analysis.clusters[0];
  const hosts = context.graph
    .all(Node)
    .map(({ name }) => name)
    .filter((name) => /\d/.test(name));
  const words = anonymous.files.map(({ path, text }) => `${path}\n${text}`).join('\n');
  const leaked = [...hosts, cluster.id].filter(
    (name) => name && new RegExp(`(?<![a-z\\d])${name}(?![a-z\\d])`).test(words),
  );
  expect(leaked).toEqual([]);
}

describe('the report fits the schema and opens again, and its pack gives the same verdict and causes', () => {
  it.each(samples)('for the sample $id', ({ fileName, generate }) =>
    checkHandOff(inputsOf([[fileName, generate()]])),
  );

  it.skipIf(sharedCases.length === 0).each(sharedCases.length ? sharedCases : [{}])(
    'for the case $name',
    async ({ paths, spec }) => checkHandOff((await openPaths(paths)).files, spec.objects),
  );
});
