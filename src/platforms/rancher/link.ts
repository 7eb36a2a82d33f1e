import type { Graph } from '../../graph/graph';
import { Node, Secret } from '../../model/kinds';
import { refTo } from '../../model/ref';
import { Cluster, Machine } from '../capi/kinds';
import {
  Bundle,
  BundleDeployment,
  ControlPlane,
  LOCAL_NAMESPACE,
  ManagedChart,
  ProvisioningCluster,
} from './kinds';
import { machinesOf } from './machines';
import { isLocal } from './planner';

export const PLAN_SUFFIX = '-machine-plan';

export function link(graph: Graph): void {
  for (const chart of graph.all(ManagedChart)) {
    graph.link(chart, 'deploys', graph.get(Bundle, `mcc-${chart.name}`, chart.namespace));
  }
  for (const deployment of graph.all(BundleDeployment)) {
    const isOwn = deployment.namespace?.startsWith('cluster-fleet-local-');
    const namespace =
      deployment.label('fleet.cattle.io/bundle-namespace').text ?? (isOwn ? LOCAL_NAMESPACE : undefined);
    graph.link(deployment, 'applies', graph.mention(refTo(Bundle, deployment.name, namespace)));
  }
  for (const controlPlane of graph.all(ControlPlane)) {
    const { name, namespace } = controlPlane;
    graph.link(controlPlane, 'provisions', graph.get(ProvisioningCluster, name, namespace));
    graph.link(controlPlane, 'provisions', graph.get(Cluster, name, namespace));
    for (const machine of machinesOf(graph, controlPlane)) graph.link(controlPlane, 'upgrades', machine);
  }
  for (const secret of graph
    .all(Secret)
    .filter(({ name, isNamed }) => name.endsWith(PLAN_SUFFIX) || !isNamed)) {
    const name =
      secret.label('rke.cattle.io/machine-name').text ??
      (secret.isNamed ? secret.name.slice(0, -PLAN_SUFFIX.length) : undefined);
    graph.link(secret, 'plans', graph.mention(refTo(Machine, name, secret.namespace)));
  }
  for (const machine of graph.all(Machine).filter(isLocal)) {
    graph.link(machine, 'provides', graph.get(Node, machine.at('status.nodeRef.name').text));
  }
}
