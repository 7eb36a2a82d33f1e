import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import {
  DaemonSet,
  Deployment,
  Job,
  Pod,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from '../../model/kinds';

export const WORKLOADS = [Deployment, ReplicaSet, StatefulSet, DaemonSet, Job, ReplicationController];

/** The topmost collected controller of a pod: its Deployment rather than its ReplicaSet. */
export function workloadOf(pod: Resource, graph: Graph): Resource | undefined {
  const owner = graph.from(pod, 'owned-by').find((candidate) => candidate.is(...WORKLOADS));
  const above = owner?.is(ReplicaSet)
    ? graph.from(owner, 'owned-by').find((candidate) => candidate.is(Deployment))
    : undefined;
  return [above, owner].find((candidate) => candidate?.isCollected);
}

/** Like `workloadOf`, or else the owner that the input only names, whose events it may still hold. */
export const controllerOf = (pod: Resource, graph: Graph): Resource | undefined =>
  workloadOf(pod, graph) ?? graph.from(pod, 'owned-by').find((owner) => owner.is(...WORKLOADS));

export const replicaSetsOf = (workload: Resource, graph: Graph): Resource[] =>
  graph.into(workload, 'owned-by').filter((owned) => owned.is(ReplicaSet));

export function podsOf(workload: Resource, graph: Graph): Resource[] {
  return [workload, ...replicaSetsOf(workload, graph)]
    .flatMap((owner) => graph.into(owner, 'owned-by'))
    .filter((owned) => owned.is(Pod) && owned.isCollected);
}

export const wantedPods = (workload: Resource): number | undefined =>
  workload.at('spec.replicas').or(workload.at('status.desiredNumberScheduled')).number;

export const readyPods = (workload: Resource): number =>
  workload.at('status.readyReplicas').or(workload.at('status.numberReady')).number ?? 0;

export const isShortOfPods = (workload: Resource): boolean =>
  readyPods(workload) < (wantedPods(workload) ?? 0);
