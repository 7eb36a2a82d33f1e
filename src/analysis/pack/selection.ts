import type { Context } from '../../diagnosis/context';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import type { Log } from '../../layouts/types';
import { ConfigMap, Event, Pod, Secret } from '../../model/kinds';
import { groupBy } from '../../model/multimap';
import type { ClusterReport, Evidence } from '../../model/report';
import { refsIn } from '../../report/anonymize';
import type { AnalysedCluster } from '../analysis';

/** How much goes into a pack. Each adds to the one before, and the first that gives the diagnosis is used. */
export const REACHES = ['cited', 'neighbours', 'namespaces', 'everything'] as const;
export type Reach = (typeof REACHES)[number];

const MOST_OBSERVATIONS = 3;
const LINES_AROUND = 3;

export interface Selection {
  resources: Set<Resource>;
  /** Line numbers, in order. */
  lines: Map<Log, number[]>;
}

function groundsOf({ upgrade, otherUpgrades, causes, observations }: ClusterReport): {
  findings: unknown[];
  evidence: Evidence[];
} {
  const upgrades = [upgrade, ...otherUpgrades];
  const findings = [...causes, ...observations.slice(0, causes.length > 0 ? 0 : MOST_OBSERVATIONS)];
  const citing = [...upgrades, ...findings, ...findings.flatMap(({ chain }) => chain)];
  return { findings: [...upgrades, ...findings], evidence: citing.flatMap(({ evidence = [] }) => evidence) };
}

function citedResources(graph: Graph, evidence: Evidence[]): Resource[] {
  const byPath = groupBy(evidence, ({ path }) => path);
  return graph
    .everything()
    .filter(({ sightings }) =>
      sightings.some(({ path, object }) =>
        byPath.get(path)?.some(({ line }) => line >= object.line && line <= object.endLine),
      ),
    );
}

const neighboursOf = (graph: Graph, resources: Resource[]): Resource[] =>
  resources.flatMap((resource) => graph.edgesOf(resource).flatMap(({ from, to }) => [from, to]));

function resourcesWithin(reach: Reach, { graph, signals }: Context, core: Resource[]): Resource[] {
  const isConfiguration = (resource: Resource): boolean => resource.is(ConfigMap, Secret);
  const isRead = (resource: Resource): boolean => resource.sightings[0]?.object.detail !== 'outline';
  if (reach === 'everything') {
    return graph.everything().filter((resource) => isRead(resource) || !isConfiguration(resource));
  }
  const coreSet = new Set(core);
  const speakers = signals.all().filter(({ about }) => about.some((subject) => coreSet.has(subject)));
  const close = [
    ...core.flatMap((resource) => [
      ...graph.into(resource, 'reports-on'),
      ...graph.from(resource, 'owned-by'),
    ]),
    ...speakers.flatMap(({ resource, field }) => [resource ?? [], field?.resource ?? []].flat()),
  ];
  if (reach === 'cited') return close;
  const near = [...new Set(neighboursOf(graph, core))];
  // A node's pods are near it, but the pods of every node that is near something are the whole cluster.
  const around = neighboursOf(
    graph,
    near.filter(({ namespace }) => namespace !== undefined),
  );
  if (reach === 'neighbours') return [...close, ...near, ...around];
  const namespaces = new Set(core.map(({ namespace }) => namespace));
  const isWanted = (resource: Resource): boolean =>
    isRead(resource) &&
    (namespaces.has(resource.namespace) || !(resource.is(Event, Pod) || isConfiguration(resource)));
  return [...close, ...near, ...around, ...graph.everything().filter(isWanted)];
}

/** What the diagnosis of one cluster rests on. */
export function select({ context, report }: AnalysedCluster, reach: Reach): Selection {
  const { graph, signals } = context;
  const { findings, evidence } = groundsOf(report);
  const found = (data: unknown): Resource[] => refsIn(data).flatMap((ref) => graph.find(ref) ?? []);
  const core = [...new Set([...found(findings), ...citedResources(graph, evidence)])];
  const resources = new Set([...core, ...found(report.components), ...resourcesWithin(reach, context, core)]);
  const subjects = reach === 'cited' ? new Set(core) : resources;

  const lines = new Map<Log, number[]>();
  for (const log of graph.input.logs) {
    const owner = graph.ownerOf(log);
    const cited = evidence.filter(
      ({ path, line }) => path === log.path && line >= log.firstLine && line <= log.lastLine,
    );
    const hits = signals.inLog(log);
    const isOwn = cited.length > 0 || log.isLoose || (owner !== undefined && core.includes(owner));
    const isRelevant =
      isOwn ||
      reach === 'everything' ||
      hits.some(({ about }) => about.some((subject) => subjects.has(subject)));
    if (!isRelevant) continue;
    // Every run of a log is kept, since a later line can show that an earlier one has passed.
    const marks = hits.flatMap((hit) => (hit.lines ? [hit.lines.first, hit.lines.last] : []));
    const windows = cited.flatMap(({ line, endLine = line }) =>
      Array.from(
        { length: endLine - line + 1 + 2 * LINES_AROUND },
        (_, index) => line - LINES_AROUND + index,
      ),
    );
    const needsTail = reach !== 'cited' || cited.some(({ line }) => !marks.includes(line));
    const tail = needsTail ? context.tail(log).map(({ line }) => line) : [];
    const kept = [...new Set([...marks, ...windows, ...tail])].filter(
      (line) => line >= log.firstLine && line <= log.lastLine,
    );
    if (kept.length > 0)
      lines.set(
        log,
        kept.sort((a, b) => a - b),
      );
    if (kept.length > 0 && owner) resources.add(owner);
  }
  return { resources, lines };
}
