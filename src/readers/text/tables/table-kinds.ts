import { type Kind, kindKey } from '../../../model/ref';
import { endsOutput, type Scene } from '../block';
import { kindAskedFor } from '../identity';
import type { Line } from '../lines';
import { eventTable } from './events';
import { headerOn } from './header';
import { KUBERNETES_TABLES } from './kubernetes';
import { OPENSHIFT_TABLES } from './openshift';
import { podTable } from './pods';
import { RANCHER_TABLES } from './rancher';
import { RECORD_TABLES } from './records';
import type { TableKind } from './row';
import { WORKLOAD_TABLES } from './workloads';

export const TABLE_KINDS: TableKind[] = [
  podTable,
  eventTable,
  ...KUBERNETES_TABLES,
  ...WORKLOAD_TABLES,
  ...OPENSHIFT_TABLES,
  ...RANCHER_TABLES,
  ...RECORD_TABLES,
];

const byKind = new Map(TABLE_KINDS.map((table) => [kindKey(table.kind), table]));

export const tableOf = (kind: Kind): TableKind => byKind.get(kindKey(kind)) ?? { kind };

function finderBy(key: 'telling' | 'suggestive'): (headers: string[]) => TableKind | undefined {
  const sets = TABLE_KINDS.flatMap(
    (table) => table[key]?.map((set) => ({ table, names: set.split(',') })) ?? [],
  );
  return (headers) => sets.find(({ names }) => names.every((name) => headers.includes(name)))?.table;
}

export const tableToldBy = finderBy('telling');
const tableSuggestedBy = finderBy('suggestive');

export function tableOfRows(lines: Line[]): TableKind | undefined {
  const end = lines.findIndex((line) => line.text === '' || endsOutput(line) || headerOn(line.text));
  const rows = end < 0 ? lines : lines.slice(0, end);
  return TABLE_KINDS.find(({ tellingRow }) => rows.some(({ text }) => tellingRow?.test(text)));
}

/** A header that only one kind has beats the command, which may belong to other output. */
export function tableUnder(headers: string[], scene: Scene): TableKind | undefined {
  const asked = kindAskedFor(scene);
  const told = tableToldBy(headers);
  const suggested = tableSuggestedBy(headers);
  return told ?? (scene.hint.isGuess ? suggested : undefined) ?? (asked && tableOf(asked)) ?? suggested;
}
