import { dump } from 'js-yaml';
import { NOW } from '../../sample-bundles/kubernetes-objects';
import { Analysis } from '../../src/analysis/analysis';
import { groupOf } from '../../src/model/ref';
import { inputsOf } from './inputs';

const ROOT = 'inspect.local.1';

/** A file of the inspect tree, by its path inside it. */
export const file = (path, text) => ({ filePath: `${ROOT}/${path}`, text });

/** Text dropped or pasted beside the tree, or by itself. */
export const paste = (text, name = 'pasted.txt') => ({ filePath: name, text });

/**
 * `pod` is an object or 'namespace/name'. A line is text, or `[minutes before the capture, text]`; plain
 * text is stamped in the last minute.
 */
export function podLog(pod, container, lines, { previous = false } = {}) {
  const [namespace, name] =
    typeof pod === 'string' ? pod.split('/') : [pod.metadata.namespace, pod.metadata.name];
  const stamped = lines.map((line, index) => {
    if (/^\d{4}-\d\d-\d\dT/.test(line)) return line;
    const [before, text] = Array.isArray(line) ? [line[0] * 60_000, line[1]] : [30_000 - index, line];
    return `${new Date(NOW - before).toISOString()} ${text}`;
  });
  const path = `namespaces/${namespace}/pods/${name}/${container}/${container}/logs`;
  return file(`${path}/${previous ? 'previous' : 'current'}.log`, `${stamped.join('\n')}\n`);
}

function listPath({ apiVersion, kind, metadata }) {
  const group = groupOf(apiVersion) || 'core';
  const plural = `${kind.toLowerCase().replace(/y$/, 'ie').replace(/ss$/, 'sse').replace(/ts$/, 't')}s`;
  return `${metadata.namespace ? `namespaces/${metadata.namespace}` : 'cluster-scoped-resources'}/${group}/${plural}.yaml`;
}

/** The files that `oc adm inspect` would write for these objects, as a map from path to text. */
export function filesOf(given) {
  const all = [given].flat(Infinity).filter(Boolean);
  const lists = new Map();
  for (const object of all.filter((item) => !item.filePath)) {
    lists.set(listPath(object), [...(lists.get(listPath(object)) ?? []), object]);
  }
  const files = new Map();
  const add = ({ filePath, text }) =>
    files.set(files.has(filePath) ? `${files.size}-${filePath}` : filePath, text);
  for (const [path, items] of lists) {
    const list = {
      apiVersion: items[0].apiVersion,
      items,
      kind: `${items[0].kind}List`,
      metadata: { resourceVersion: '1' },
    };
    add(
      file(
        path,
        `---\n${dump(JSON.parse(JSON.stringify(list)), { sortKeys: true, seqNoIndent: true, lineWidth: 100 })}`,
      ),
    );
  }
  all.filter((item) => item.filePath).forEach(add);
  if ([...files.keys()].some((path) => path.startsWith(`${ROOT}/`)) && !files.has(`${ROOT}/timestamp`)) {
    const stamp = `${new Date(NOW).toISOString().replace('T', ' ').replace('Z', '')} +0000 UTC m=+0.1\n`;
    add(file('timestamp', stamp.repeat(2)));
  }
  return files;
}

/** Takes objects, logs and pastes through the real readers and the whole diagnosis. */
export async function analyse(given, catalogue?) {
  const files = filesOf(given);
  const analysis = new Analysis({}, catalogue);
  const report = await analysis.add(inputsOf(files));
  return { analysis, report, files };
}

export async function diagnose(given) {
  const { report } = await analyse(given);
  const failure = report.input.problems.find(({ path }) => path.startsWith('('));
  if (failure) throw new Error(`${failure.path} ${failure.message}`);
  return report.clusters[0];
}
