import { dump } from 'js-yaml';
import { strToU8, zipSync } from 'fflate';
import { Analysis } from '../../src/analysis/analysis';
import { inputsOf } from '../support/inputs';

export const yaml = (value) => dump(JSON.parse(JSON.stringify(value)), { sortKeys: true, seqNoIndent: true });
export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
export const list = (...items) => ({ apiVersion: 'v1', items, kind: 'List' });

export const thing = (apiVersion, kind, qualifiedName, fields = {}) => {
  const [name, namespace] = qualifiedName.split('/').reverse();
  return { apiVersion, kind, ...fields, metadata: { name, namespace, ...fields.metadata } };
};
export const untyped = (object) => ({ ...object, apiVersion: undefined, kind: undefined });

export const uuid = (number) => `1b2c3d4e-0000-4000-8000-${String(number).padStart(12, '0')}`;
export const clusterVersion = (number) =>
  thing('config.openshift.io/v1', 'ClusterVersion', 'version', { spec: { clusterID: uuid(number) } });

export const LINE = '2024-03-12T09:30:00.000000000Z something happened\n';

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

export const zip = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, data]) => [path, typeof data === 'string' ? strToU8(data) : data]),
    ),
  );

const SPEAKER = ['namespace', 'pod', 'container', 'node', 'unit', 'isPrevious', 'isRotated', 'isNewestFirst'];

function viewOf({ context: { graph }, report }) {
  const { input } = graph;
  const collected = graph.everything().filter(({ isCollected }) => isCollected);
  return {
    ...input,
    graph,
    capturedAt: report.capturedAt,
    objects: collected.map(({ title }) => title).sort(),
    errors: input.collectorErrors.map(({ message }) => message),
    /** Undefined when the file is no log. */
    speakerOf(ending) {
      const log = input.logs.find(({ path }) => path.endsWith(ending));
      return log && Object.fromEntries(SPEAKER.filter((key) => log[key]).map((key) => [key, log[key]]));
    },
  };
}

/** Takes files, by path, through the real pass. The first cluster's fields are also at the top. */
export async function arranged(...drops) {
  const analysis = new Analysis();
  let report;
  for (const files of drops) report = await analysis.add(inputsOf(Object.entries(files)));
  const clusters = analysis.clusters.map(viewOf);
  return { ...clusters[0], clusters, problems: report.input.problems, partial: report.input.partial };
}
