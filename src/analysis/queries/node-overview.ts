import type { Context } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import type { Resource } from '../../graph/resource';
import { formatDuration } from '../../model/duration';
import { Node } from '../../model/kinds';
import { filterWords } from '../../model/literal';
import { groupBy } from '../../model/multimap';
import { type Cell, isAlarming, type Table, type TablePage } from '../../model/table';
import {
  ageCell,
  type Columns,
  linkTo,
  tableOf,
  toCell,
  toned,
  withoutBlankColumns,
} from '../../platforms/cells';
import { cordonAge, isCordoned, kubeletVersion } from '../../platforms/kubernetes/nodes';
import { readinessCell, roleNames } from '../../platforms/kubernetes/tables/node-status';
import { type NodeProgress, platformTables } from '../../platforms/tables';
import { verdictCell } from './cells';
import { type Cluster, lastAnswer } from './cluster';
import { blockerCell } from './drain';
import { concernOf } from './relations';
import { compareCells, compareNames, type Sort, sortedRows } from './sorting';

/** The nodes, and the platform's own tables beside them. */
export interface NodeOverview {
  tables: { title: string; count: number; alarming: number }[];
  /** How many nodes are at each step of the upgrade. */
  steps: { cell: Cell; count: number }[];
  /** The one most worth a look. */
  firstNode?: string;
}

interface OverviewQuestion extends Sort {
  table: string;
  text?: string;
  step?: string;
}

const STEP = 'Upgrade step';
const UNKNOWN_STEP: Cell = { text: 'Unknown', tone: 'neutral', order: Infinity };

const trackersOf = once(({ context, report }: Cluster) =>
  platformTables.flatMap((tables) => tables.nodeProgress?.(context, report.upgrade) ?? []),
);

/** A platform's own answer beats that of plain Kubernetes. */
export function progressOf(cluster: Cluster, node: Resource): NodeProgress {
  const answers = trackersOf(cluster).flatMap((track) => track(node) ?? []);
  return answers.find(({ isFallback }) => !isFallback) ?? answers[0] ?? {};
}

function cordonCell(node: Resource, context: Context): Cell {
  if (!isCordoned(node)) return { text: '' };
  const { age } = cordonAge(node, context);
  return toned({ text: age === undefined ? 'Yes' : formatDuration(age), order: age ?? 0 }, 'warn');
}

function nodeTable(cluster: Cluster): Table {
  const { context } = cluster;
  const rows = context.graph
    .everything()
    .filter((resource) => resource.is(Node) && resource.isNamed)
    .map((node) => ({ node, concern: concernOf(cluster, node), ...progressOf(cluster, node) }))
    .sort(
      (a, b) =>
        a.concern - b.concern ||
        Number(b.node.isCollected) - Number(a.node.isCollected) ||
        compareCells(toCell(a.step), toCell(b.step)) ||
        compareNames(a.node.name, b.node.name),
    );
  const hasSteps = rows.some(({ step }) => toCell(step).text);
  const isMoving = rows.some(({ current, target }) => target !== current);
  const columns: Columns<(typeof rows)[number]> = {
    Node: ({ node }) => linkTo(node),
    Diagnosis: ({ node }) => verdictCell(cluster, node),
    [STEP]: ({ step }) => step ?? (hasSteps ? UNKNOWN_STEP : undefined),
    Cordoned: ({ node }) => cordonCell(node, context),
    Readiness: ({ node }) => (node.isCollected ? readinessCell(node) : toned('Not collected', 'neutral')),
    For: ({ node }) => ageCell(node.condition('Ready')?.since, context),
    Drain: ({ node }) => blockerCell(context, node),
    Version: ({ current }) => current,
    Target: ({ target }) => (isMoving ? target : undefined),
    Role: ({ node }) => roleNames(node),
    Pool: ({ pool }) => pool,
    Kubelet({ node, current }) {
      const version = kubeletVersion(node).text;
      return version === current ? undefined : version;
    },
  };
  return tableOf('Nodes', rows, columns, context);
}

const tablesOf = once((cluster: Cluster): Table[] =>
  [
    nodeTable(cluster),
    ...platformTables
      .flatMap((tables) => tables.overviews?.(cluster.context) ?? [])
      .filter(({ rows }) => rows.length),
  ].map(withoutBlankColumns),
);

export function nodeOverview(cluster: Cluster): NodeOverview {
  const tables = tablesOf(cluster);
  const { columns = [], rows = [] } = tables[0] ?? {};
  const steps = rows.flatMap((row) => row[columns.indexOf(STEP)] ?? []).filter(({ text }) => text);
  return {
    tables: tables.map(({ title, rows }) => ({
      title,
      count: rows.length,
      alarming: rows.filter((row) => row.some(({ tone }) => isAlarming(tone))).length,
    })),
    steps: [...groupBy(steps, ({ text }) => text)]
      .map(([text, cells]) => ({ cell: { ...cells[0], text }, count: cells.length }))
      .sort((a, b) => compareCells(a.cell, b.cell)),
    firstNode: rows[0]?.[0]?.link?.name,
  };
}

const matching = lastAnswer((cluster: Cluster, question: OverviewQuestion) => {
  const { columns = [], rows = [] } = tablesOf(cluster).find(({ title }) => title === question.table) ?? {};
  const words = filterWords(question.text);
  const kept = rows.filter(
    (row) =>
      (!question.step || row[columns.indexOf(STEP)]?.text === question.step) &&
      words.every((word) => row.some(({ text }) => text.toLowerCase().includes(word))),
  );
  return { columns, rows: sortedRows(kept, columns, question) };
});

export function overviewRows(
  cluster: Cluster,
  question: OverviewQuestion,
  offset: number,
  count: number,
): TablePage {
  const { columns, rows } = matching(cluster, question);
  return { columns, rows: rows.slice(offset, offset + count), total: rows.length };
}

/** The row of a node, or -1. */
export const nodeIndex = (cluster: Cluster, question: OverviewQuestion, name: string): number =>
  matching(cluster, question).rows.findIndex((row) => row[0]?.link?.name === name);
