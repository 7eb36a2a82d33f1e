import { once } from '../../diagnosis/once';
import type { AnalysedCluster, Analysis } from '../analysis';
import type { Cluster } from './cluster';
import { certificates } from './certificates';
import { configDiff } from './config-diff';
import { diagram } from './diagram';
import { facts } from './facts';
import { nodeDetail } from './node-detail';
import { nodeIndex, nodeOverview, overviewRows } from './node-overview';
import { objectPage } from './object';
import { objectYaml } from './object-yaml';
import { placeOf } from './place';
import { readiness } from './readiness';
import { momentIndex, momentPage, timeline } from './timeline';
import { findObjects } from './find-objects';
import { kindsOf, namespacesOf, resourcePage } from './resources';
import { catalogue } from './rules';

const ABOUT_A_CLUSTER = {
  findObjects,
  kinds: kindsOf,
  namespaces: namespacesOf,
  resources: resourcePage,
  object: objectPage,
  objectYaml,
  certificates,
  placeOf,
  nodeOverview,
  overviewRows,
  nodeIndex,
  nodeDetail,
  configDiff,
  timeline,
  moments: momentPage,
  momentIndex,
  diagram,
  facts,
  readiness,
};

type ByIndex<Query> = Query extends (cluster: Cluster, ...rest: infer Rest) => infer Answer
  ? (clusterIndex: number, ...rest: Rest) => Promise<Awaited<Answer>>
  : never;

type Queries = { [Name in keyof typeof ABOUT_A_CLUSTER]: ByIndex<(typeof ABOUT_A_CLUSTER)[Name]> } & {
  rules(): Promise<ReturnType<typeof catalogue>>;
};

/** What the page can ask about an analysis. Answers are plain data, and long ones come in pages. */
export function createQueries(analysis: Analysis): Queries {
  const viewOf = once((cluster: AnalysedCluster): Cluster => ({ analysis, ...cluster }));
  const byIndex =
    (query: (cluster: Cluster, ...rest: never[]) => unknown) =>
    async (clusterIndex: number, ...rest: never[]): Promise<unknown> => {
      const cluster = analysis.clusters[clusterIndex];
      if (!cluster) throw new Error('No such cluster is open.');
      return query(viewOf(cluster), ...rest);
    };
  const queries = Object.entries(ABOUT_A_CLUSTER).map(([name, query]) => [name, byIndex(query)]);
  return { ...Object.fromEntries(queries), rules: async () => catalogue() };
}
