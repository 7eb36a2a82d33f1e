import type { Kind } from '../../../model/ref';
import { isClusterScoped } from '../../kind-names';
import type { Listing } from '../../types';
import type { BlockReader, Scene } from '../block';
import { isAskedFor } from '../identity';
import { headerOn } from './header';
import { tableInName } from './row-object';
import { RowSplitter } from './row-splitter';
import { blockOf, rowsFrom } from './rows';
import { tableOfRows, tableToldBy, tableUnder } from './table-kinds';

const ROWS_LOOKED_AT = 30;

function listingOf({ hint }: Scene, kind: Kind | undefined): Listing[] {
  if (!kind || !hint.isComplete || hint.verb !== 'get' || !isAskedFor(hint, kind)) return [];
  if (isClusterScoped(kind) || hint.isAllNamespaces) return [kind];
  return hint.namespace ? [{ ...kind, namespace: hint.namespace }] : [];
}

export const readTable: BlockReader = (scene, start) => {
  const { lines } = scene;
  const header = headerOn(lines[start]?.text ?? '');
  if (!header) return undefined;
  const firstName = lines[start + 1]?.text.trimStart().split(/\s+/, 2)[header.names.indexOf('NAME')];
  const table =
    tableToldBy(header.names) ??
    tableInName(firstName) ??
    tableUnder(header.names, scene) ??
    tableOfRows(lines.slice(start + 1, start + ROWS_LOOKED_AT));
  if (!table && !(header.names.includes('NAME') && header.names.includes('AGE'))) return undefined;
  if (header.names.includes('CPU(CORES)')) return undefined;
  const splitter = new RowSplitter(header, table);
  const found = rowsFrom(lines, start + 1, (text) => splitter.split(text));
  const isWhole = !found.hasGap && found.leftOver.every((index) => !lines[index]?.text);
  return {
    ...blockOf(found, table, scene),
    listings: isWhole && found.rows.length > 0 ? listingOf(scene, table?.kind) : [],
  };
};

export const readEmptyAnswer: BlockReader = (scene, start) => {
  if (!scene.isFresh || !scene.lines[start]?.text.startsWith('No resources found')) return undefined;
  return {
    objects: [],
    end: start + 1,
    listings: scene.hint.kinds.flatMap((kind) => listingOf(scene, kind)),
  };
};
