import { counted } from '../../diagnosis/prose';
import { Field } from '../../graph/field';
import { Event, Node, Pod } from '../../model/kinds';
import { groupBy } from '../../model/multimap';
import { fileName } from '../../model/path';
import { Alert, EtcdAlarm, EtcdEndpoint, EtcdMember } from '../../model/records';
import type { Kind } from '../../model/ref';
import type { Missing } from '../../model/report';
import type { Table } from '../../model/table';
import { cited, tableOf, toCell, withoutBlankColumns } from '../../platforms/cells';
import { kubeletVersions } from '../../platforms/kubernetes/versions';
import { titleOf } from '../../report/wording';
import type { Cluster } from './cluster';
import { printerOf } from './printers';
import { sortedRows } from './sorting';

interface Facts {
  platform: string;
  /** What it holds, as [what, how many]. */
  holdings: [string, number][];
  kubelets: string[];
  gaps: Missing[];
  tables: Table[];
}

const MOST_ROWS = 100;

function capped(table: Table, whenEmpty: string): Table {
  const { rows } = table;
  if (rows.length === 0) return { ...table, note: whenEmpty };
  const note =
    rows.length > MOST_ROWS ? `The first ${MOST_ROWS} of ${counted(rows.length, 'row')}.` : undefined;
  return withoutBlankColumns({ ...table, rows: rows.slice(0, MOST_ROWS), note });
}

/** The first cell of each row opens the line that it was read from. */
function recordTable({ context }: Cluster, title: string, kind: Kind): Table {
  const columns = { ...printerOf(kind)?.columns };
  const [heading, first] = Object.entries(columns)[0] ?? [];
  if (heading && first) {
    columns[heading] = (record) => {
      const cell = first(record, context);
      return cited(cell instanceof Field ? cell : record.root, cell);
    };
  }
  return tableOf(title, context.graph.all(kind), columns, context);
}

function alertTable(cluster: Cluster): Table {
  const table = recordTable(cluster, 'Alerts', Alert);
  const rows = sortedRows(sortedRows(table.rows, table.columns, { by: 'Severity' }), table.columns, {
    by: 'State',
  });
  return capped({ ...table, rows }, 'The input holds no alerts. That does not mean that none were firing.');
}

function collectorTable({ analysis, context }: Cluster): Table {
  const { collectorErrors, layouts } = context.graph.input;
  const rows = [...groupBy(collectorErrors, ({ message }) => message).values()].flatMap(
    ([first, ...others]) => {
      if (!first) return [];
      const { path } = analysis.files.info(first.file);
      const where = {
        text: `${fileName(path)}:${first.line}`,
        source: { path, line: first.line, excerpt: '' },
      };
      return [[where, toCell(others.length ? others.length + 1 : undefined), toCell(first.message)]];
    },
  );
  return capped(
    { title: 'What the collector failed to get', columns: ['Where', 'Times', 'Message'], rows },
    layouts.length
      ? 'No error of the collector was found. Those that every such bundle has are left out.'
      : 'These are loose files, made by no collector.',
  );
}

export function facts(cluster: Cluster): Facts {
  const { graph } = cluster.context;
  const nodes = graph.all(Node);
  const versions = groupBy(kubeletVersions(nodes), ({ version }) => version);
  const etcd = [
    recordTable(cluster, 'etcd alarms', EtcdAlarm),
    recordTable(cluster, 'etcd members', EtcdMember),
  ];
  return {
    platform: titleOf(cluster.report),
    holdings: [
      ['Objects', cluster.report.objects],
      ['Nodes', nodes.length],
      ['Pods', graph.all(Pod).length],
      ['Events', graph.all(Event).length],
      ['Logs', graph.input.logs.length],
    ],
    kubelets: [...versions].map(([version, { length }]) => `${version} on ${counted(length, 'node')}`),
    gaps: graph.input.gaps,
    tables: [
      alertTable(cluster),
      capped(recordTable(cluster, 'etcd health', EtcdEndpoint), 'The input holds no health report of etcd.'),
      ...etcd.filter(({ rows }) => rows.length > 0).map((table) => capped(table, '')),
      collectorTable(cluster),
    ],
  };
}
