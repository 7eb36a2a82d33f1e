import { once } from '../../diagnosis/once';
import type { Resource } from '../../graph/resource';
import { selects } from '../../graph/selector';
import { KubeEvent } from '../../graph/events';
import { Event } from '../../model/kinds';
import { groupBy } from '../../model/multimap';
import { type Kind, kindKey } from '../../model/ref';
import { type Cell, isAlarming, type TablePage } from '../../model/table';
import { type Columns, linkTo, toned } from '../../platforms/cells';
import { ageColumn, cellOf, verdictCell } from './cells';
import { type Cluster, inFull, lastAnswer, roleOf } from './cluster';
import { parseLabelSelector } from './label-selector';
import { ailmentOf, columnsOf } from './printers';
import { compareCells, compareNames, type Sort } from './sorting';

export interface KindSummary extends Kind {
  count: number;
  unhealthy: number;
}

interface ResourceFilter extends Kind, Sort {
  /** A namespace or, if none has that name, part of one. */
  namespace?: string;
  /** Part of the name or, for events, of the message. */
  name?: string;
  labels?: string;
  unhealthyOnly?: boolean;
}

const isUnhealthy = (cluster: Cluster, resource: Resource): boolean =>
  roleOf(cluster, resource) !== undefined || ailmentOf(resource) !== undefined;

/** The oldest groups of Kubernetes itself, which have no dot, come first. */
const compareGroups = (a: string, b: string): number =>
  Number(a.includes('.')) - Number(b.includes('.')) || compareNames(a, b);

export const kindsOf = once((cluster: Cluster): KindSummary[] => {
  const collected = cluster.context.graph.everything().filter(({ isCollected }) => isCollected);
  return [...groupBy(collected, ({ ref }) => kindKey(ref)).values()]
    .map((resources) => ({
      group: resources[0]?.ref.group ?? '',
      kind: resources[0]?.kind ?? '',
      count: resources.length,
      unhealthy: resources.filter((resource) => isUnhealthy(cluster, resource)).length,
    }))
    .sort((a, b) => compareGroups(a.group, b.group) || compareNames(a.kind, b.kind));
});

export const namespacesOf = ({ context }: Cluster, kind: Kind): string[] =>
  [...new Set(context.graph.all(kind).flatMap(({ namespace }) => namespace ?? []))].sort(compareNames);

const IN_OUTLINE = ['Namespace', 'Name', 'Age', 'Diagnosis'];

async function listingColumns(cluster: Cluster, kind: Kind): Promise<Columns> {
  const resources = cluster.context.graph.all(kind);
  const own = await columnsOf(cluster, kind);
  const Name = (resource: Resource): Cell => linkTo(resource);
  const Diagnosis = (resource: Resource): Cell => verdictCell(cluster, resource);
  const where: Columns = resources.some(({ namespace }) => namespace)
    ? { Namespace: (row) => row.namespace }
    : {};
  if (kindKey(kind) === kindKey(Event)) return { ...where, ...own };
  return {
    ...where,
    Name,
    ...(resources.some((resource) => roleOf(cluster, resource)) && { Diagnosis }),
    ...own,
    ...(resources.some((resource) => cellOf(resource, 'Age', { Age: ageColumn }, cluster.context).text) && {
      Age: ageColumn,
    }),
  };
}

function matching(cluster: Cluster, filter: ResourceFilter): Resource[] {
  const selector = parseLabelSelector(filter.labels ?? '');
  const wanted = filter.name?.trim().toLowerCase();
  const textOf = (resource: Resource): string => {
    if (!resource.is(Event)) return resource.qualifiedName;
    const event = new KubeEvent(resource);
    return `${resource.name} ${event.reason} ${event.message.text}`;
  };
  const { graph } = cluster.context;
  const part = filter.namespace?.trim() ?? '';
  const inExactly = part ? graph.all(filter, part) : [];
  return (inExactly.length > 0 ? inExactly : graph.all(filter)).filter(
    (resource) =>
      (resource.namespace ?? '').includes(part) &&
      (!wanted || textOf(resource).toLowerCase().includes(wanted)) &&
      (!filter.labels || selects(selector, resource.labels)) &&
      (!filter.unhealthyOnly || isUnhealthy(cluster, resource)),
  );
}

const listingOf = lastAnswer(async (cluster: Cluster, filter: ResourceFilter) => {
  const columns = await listingColumns(cluster, filter);
  const by = filter.by ?? ('Last seen' in columns ? 'Last seen' : '');
  const keyed: { resource: Resource; cell?: Cell }[] = [];
  // Objects are in the order of their files, in which outlines are cheapest to read again.
  for (const resource of matching(cluster, filter)) {
    if (!Object.hasOwn(columns, by)) keyed.push({ resource });
    else {
      const row = IN_OUTLINE.includes(by) ? resource : await inFull(cluster, resource);
      keyed.push({ resource, cell: cellOf(row, by, columns, cluster.context) });
    }
  }
  keyed.sort(
    (a, b) =>
      compareCells(a.cell, b.cell, filter.isDescending) ||
      compareNames(a.resource.namespace ?? '', b.resource.namespace ?? '') ||
      compareNames(a.resource.name, b.resource.name),
  );
  return { columns, resources: keyed.map(({ resource }) => resource) };
});

/** So that "unhealthy only" never lists a row that does not say why. */
function withAilment(row: Cell[], headings: string[], resource: Resource): Cell[] {
  const ailment = ailmentOf(resource);
  if (!ailment || row.some(({ tone }) => isAlarming(tone))) return row;
  return row.map((cell, index) =>
    headings[index] === 'Name' ? toned({ ...cell, text: `${cell.text} (${ailment})` }, 'warn') : cell,
  );
}

export async function resourcePage(
  cluster: Cluster,
  filter: ResourceFilter,
  offset: number,
  count: number,
): Promise<TablePage> {
  const { columns, resources } = await listingOf(cluster, filter);
  const headings = Object.keys(columns);
  const rows: Cell[][] = [];
  for (const resource of resources.slice(offset, offset + count)) {
    const full = headings.every((name) => IN_OUTLINE.includes(name))
      ? resource
      : await inFull(cluster, resource);
    const row = headings.map((heading) => cellOf(full, heading, columns, cluster.context));
    rows.push(withAilment(row, headings, resource));
  }
  return { columns: headings, rows, total: resources.length };
}
