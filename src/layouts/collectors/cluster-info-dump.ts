import { textAt } from '../../model/json';
import {
  DaemonSet,
  Deployment,
  Event,
  Node,
  Pod,
  ReplicaSet,
  ReplicationController,
  Service,
} from '../../model/kinds';
import type { Kind } from '../../model/ref';
import { type Layout, log, resources } from '../layout';
import { isOfKind } from '../objects';
import type { Part } from '../part';

const LISTS: Record<string, Kind> = {
  events: Event,
  'replication-controllers': ReplicationController,
  services: Service,
  daemonsets: DaemonSet,
  deployments: Deployment,
  replicasets: ReplicaSet,
  pods: Pod,
};

/** `kubectl cluster-info dump --output-directory`. */
export const clusterInfoDump: Layout = {
  id: 'cluster-info-dump',
  marker: '*/replication-controllers.(json|yaml)',
  routes: [
    resources('nodes.(json|yaml)', () => ({ kind: Node, isList: true })),
    ...Object.entries(LISTS).map(([name, kind]) =>
      resources(`{namespace}/${name}.(json|yaml)`, () => ({ kind, isList: true })),
    ),
    log('{namespace}/{pod}/logs.txt'),
  ],
};

/** Sent to standard output, the dump is one file: the nodes, and then each namespace's lists and marked logs. */
export function asDumpIfOne(part: Part): Part {
  const { sightings, logs } = part;
  const startsWithNodes = sightings.slice(0, 1).some(({ object }) => isOfKind(object.value, Node));
  const hasMarkedLogs =
    logs.some(({ pod, container }) => pod && container) && !logs.some(({ pod, command }) => pod && command);
  if (!startsWithNodes || !hasMarkedLogs) return part;
  // An empty list does not say which namespace it is for.
  const namespaces = new Set(
    sightings.flatMap(({ object }) => textAt(object.value, 'metadata', 'namespace') ?? []),
  );
  const listings = [...namespaces].flatMap((namespace) =>
    Object.values(LISTS).map((kind) => ({ ...kind, namespace })),
  );
  return {
    ...part,
    layouts: [clusterInfoDump.id],
    sightings: sightings.map((sighting) => ({ ...sighting, isLoose: false })),
    logs: logs.map((each) => ({ ...each, isLoose: false })),
    listings: part.isCut || part.problems.length > 0 ? [] : [Node, ...listings],
  };
}
