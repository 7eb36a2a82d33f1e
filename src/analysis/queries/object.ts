import type { Condition } from '../../graph/condition';
import { eventsOf, type KubeEvent } from '../../graph/events';
import type { Resource } from '../../graph/resource';
import type { Log } from '../../layouts/types';
import { uniqueBy } from '../../model/multimap';
import { fileName } from '../../model/path';
import { type Ref, refKey } from '../../model/ref';
import { culpritsOf, type Finding } from '../../model/report';
import type { Cell, Table } from '../../model/table';
import { commandToShow } from '../../diagnosis/unexplained';
import { counted } from '../../diagnosis/prose';
import {
  ageCell,
  cited,
  type Columns,
  conditionTone,
  linkTo,
  tableOf,
  toCell,
  toned,
  withoutBlankColumns,
} from '../../platforms/cells';
import { eventColumns } from '../../platforms/kubernetes/tables/cluster';
import { ageColumn, cellOf, stateCell } from './cells';
import { type Cluster, inFull, withValue } from './cluster';
import { columnsOf, printerOf } from './printers';
import { kinOf } from './relations';
import { compareNames } from './sorting';
import { withheld } from './withholding';

interface LogLink {
  /** The container or unit. */
  name: string;
  /** 'current', 'previous' or 'rotated' */
  run: string;
  isInit: boolean;
  path: string;
  line: number;
  lines: number;
}

interface ObjectPage {
  ref: Ref;
  isCollected: boolean;
  /** Read from a table row, `describe` or a fragment. */
  isPartial: boolean;
  state: Cell;
  /** What the diagnosis says of it. */
  findings: { title: string; why?: string; isCause: boolean }[];
  summary: [string, Cell][];
  labels: [string, string][];
  seenIn: { path: string; line: number }[];
  tables: Table[];
  logs: LogLink[];
  /** Fetches it, where the input only names it. */
  command?: string;
}

const MOST_ROWS = 50;
const MOST_OF_A_KIND = 20;

function findingsOn({ report }: Cluster, { key }: Resource): ObjectPage['findings'] {
  const mention = (finding: Finding): ObjectPage['findings'] => {
    const link = finding.chain.findLast(({ subject }) => refKey(subject) === key);
    const isSubject = culpritsOf(finding).some((ref) => refKey(ref) === key);
    const isCause = report.causes.includes(finding);
    return isSubject || link
      ? [{ title: finding.title, why: isSubject ? undefined : link?.why, isCause }]
      : [];
  };
  return [...report.causes, ...report.observations].flatMap(mention).slice(0, 5);
}

const conditionColumns: Columns<Condition> = {
  Type: ({ field, type }) => cited(field, type),
  Status: (condition) => toned(condition.status, conditionTone(condition)),
  For: ({ since }, context) => ageCell(since, context),
  Reason: ({ reason }) => reason,
  Message: ({ message }) => message,
};

function eventTable(cluster: Cluster, resource: Resource): Table {
  const { context } = cluster;
  const events = eventsOf(context.graph, resource);
  const columns: Columns<KubeEvent> = {
    'Last seen': (event) => cellOf(event.resource, 'Last seen', eventColumns, context),
    Type: (event) => eventColumns.Type(event.resource),
    Reason: (event) => cited(event.message, event.reason ?? 'Event'),
    Count: (event) => event.count,
    Message: (event) => event.message,
  };
  const table = tableOf('Events', events.slice(0, MOST_ROWS), columns, context);
  if (events.length === 0)
    return { ...table, note: 'The input has no event about it. Events expire within hours.' };
  if (events.length <= MOST_ROWS) return table;
  return {
    ...table,
    note: `The newest ${MOST_ROWS} of ${counted(events.length, 'event')}. The timeline has them all.`,
  };
}

function relationTable(cluster: Cluster, resource: Resource): Table {
  const kin = kinOf(cluster, resource).sort((a, b) => Number(b.isOutgoing) - Number(a.isOutgoing));
  const rows = kin.flatMap(({ relation, isOutgoing, members }) =>
    members.slice(0, MOST_OF_A_KIND).map((member) => {
      const inward = relation === 'owned by' ? 'owns' : `${relation} it`;
      return [
        toCell(isOutgoing ? relation : inward),
        toCell(member.kind),
        linkTo(member, member.namespace === resource.namespace ? member.name : member.qualifiedName),
        stateCell(cluster, member),
      ];
    }),
  );
  const leftOut = kin.reduce((sum, { members }) => sum + members.length, 0) - rows.length;
  const notes = {
    none: 'None is known.',
    cut: `${counted(leftOut, 'more object')} not listed; those in trouble come first. The graph has them all.`,
  };
  return {
    title: 'Owners and dependants',
    columns: ['Relation', 'Kind', 'Object', 'State'],
    rows,
    note: rows.length === 0 ? notes.none : leftOut > 0 ? notes.cut : undefined,
  };
}

function logLink({ analysis }: Cluster, owner: Resource, log: Log): LogLink {
  const isInit = ['spec.initContainers', 'status.initContainerStatuses'].some((list) =>
    owner.at(list).find('name', log.container ?? ''),
  );
  return {
    name: log.container ?? log.unit ?? fileName(log.path),
    run: log.isRotated ? 'rotated' : log.isPrevious ? 'previous' : 'current',
    isInit,
    path: log.path,
    line: log.firstLine,
    lines: Math.max(0, Math.min(log.lastLine, analysis.files.info(log.file).lines) - log.firstLine + 1),
  };
}

async function summaryOf(cluster: Cluster, resource: Resource): Promise<ObjectPage['summary']> {
  const columns = { ...(await columnsOf(cluster, { group: '', ...resource.ref })), Age: ageColumn };
  const deleted = ageCell(resource.at('metadata.deletionTimestamp'), cluster.context);
  const entries: ObjectPage['summary'] = [
    ...Object.keys(columns).map((name): [string, Cell] => [
      name,
      cellOf(resource, name, columns, cluster.context),
    ]),
    ['Being deleted for', toned(deleted, 'warn')],
    ['Finalizers', toCell(resource.at('metadata.finalizers'))],
  ];
  return entries.filter(([, cell]) => cell.text);
}

export async function objectPage(cluster: Cluster, ref: Ref): Promise<ObjectPage | undefined> {
  const { context } = cluster;
  const resource = context.graph.find(ref);
  if (!resource) return undefined;
  const full = await inFull(cluster, resource);
  const shown = withValue(full, withheld(full).value);
  const ownTables = [
    ...(printerOf(ref)?.details?.(shown, context) ?? []),
    tableOf('Conditions', shown.conditions, conditionColumns, context),
  ];
  return {
    ref: resource.ref,
    isCollected: resource.isCollected,
    isPartial: resource.isCollected && !resource.isWhole,
    state: stateCell(cluster, resource),
    findings: findingsOn(cluster, resource),
    summary: await summaryOf(cluster, full === resource ? resource : shown),
    labels: shown.at('metadata.labels').entries.map(([key, value]) => [key, value.text ?? '']),
    seenIn: uniqueBy(resource.sightings, ({ path, object }) => `${path}:${object.line}`).map(
      ({ path, object }) => ({
        path,
        line: object.line,
      }),
    ),
    tables: [
      ...ownTables.filter(({ rows }) => rows.length > 0),
      eventTable(cluster, resource),
      relationTable(cluster, resource),
    ].map(withoutBlankColumns),
    logs: context.graph
      .logsOf(resource)
      .map((log) => logLink(cluster, resource, log))
      .sort(
        (a, b) =>
          Number(a.isInit) - Number(b.isInit) || compareNames(`${a.name} ${a.run}`, `${b.name} ${b.run}`),
      ),
    command: resource.isCollected ? undefined : commandToShow(resource, context),
  };
}
