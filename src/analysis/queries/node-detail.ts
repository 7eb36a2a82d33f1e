import type { Ref } from '../../model/ref';
import type { Cell, Table } from '../../model/table';
import type { Cluster } from './cluster';
import { configChangeOf } from './config-diff';
import { drainTable } from './drain';
import { progressOf } from './node-overview';

interface NodeDetail {
  /** The node's own words about its upgrade. */
  message?: Cell;
  drain: Table;
  /** Collects what the drain table lacks. */
  command?: string;
  hasConfig: boolean;
}

export function nodeDetail(cluster: Cluster, ref: Ref): NodeDetail | undefined {
  const { context } = cluster;
  const node = context.graph.find(ref);
  if (!node) return undefined;
  const { message } = progressOf(cluster, node);
  return {
    message: message?.text ? message : undefined,
    ...drainTable(context, node),
    hasConfig: configChangeOf(cluster, node) !== undefined,
  };
}
