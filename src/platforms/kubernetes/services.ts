import type { Context, Proof } from '../../diagnosis/context';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import { selects } from '../../graph/selector';
import { DaemonSet, Deployment, Endpoints, Pod, Service, StatefulSet } from '../../model/kinds';
import { isReady } from './pods';
import { isShortOfPods, podsOf, wantedPods } from './workloads';

export interface Backend {
  /** Undefined when the input shows neither endpoints nor pods. */
  isServing?: boolean;
  pods: Resource[];
  /** Workloads that should have pods, and have none. */
  podless?: Resource[];
  /** A sentence about why nothing answers, where the input shows it. */
  finding?: string;
  evidence: Proof[];
}

function hasReadyAddress(endpoints: Resource): boolean {
  if (endpoints.is(Endpoints))
    return endpoints.at('subsets').items.some((subset) => subset.at('addresses').items.length > 0);
  // An absent `ready` means true.
  return endpoints.at('endpoints').items.some((endpoint) => !endpoint.at('conditions.ready').isFalse);
}

function workloadsBehind(service: Resource, graph: Graph): Resource[] {
  const selector = service.at('spec.selector');
  const isBehind = (workload: Resource): boolean => {
    const labels = workload.at('spec.template.metadata.labels');
    if (selector.exists && labels.exists)
      return selects({ matchLabels: selector.value }, { ...(labels.value as object) });
    return (
      service.name.replace(/-(?:service|svc|webhook(?:-service)?)$/, '') === workload.name ||
      service.name === workload.name
    );
  };
  return [Deployment, StatefulSet, DaemonSet]
    .flatMap((kind) => graph.all(kind, service.namespace ?? ''))
    .filter(isBehind);
}

/** What stands behind a Service. */
export function backendOf(service: Resource, { graph }: Context): Backend {
  const workloads = workloadsBehind(service, graph);
  const pods = [
    ...new Set([
      ...graph.from(service, 'selects'),
      ...workloads.flatMap((workload) => podsOf(workload, graph)),
    ]),
  ];
  const endpoints = graph
    .from(service, 'has-endpoints')
    .filter((known) => known.isWhole || known.is(Endpoints));
  const idle =
    workloads.length > 0 && workloads.every((workload) => wantedPods(workload) === 0)
      ? workloads[0]
      : undefined;
  if (endpoints.some(hasReadyAddress) || (endpoints.length === 0 && pods.some(isReady))) {
    return { isServing: true, pods, evidence: endpoints };
  }
  if (idle)
    return {
      isServing: false,
      pods,
      finding: `${idle.title} is scaled to 0 replicas.`,
      evidence: [idle.at('spec.replicas')],
    };
  if (!service.isCollected && graph.isListed(Service, service.namespace)) {
    return { isServing: false, pods, finding: `${service.title} does not exist.`, evidence: [] };
  }
  const podless = workloads.filter(
    (workload) => isShortOfPods(workload) && podsOf(workload, graph).length === 0,
  );
  const selector = service.at('spec.selector');
  if (selector.exists && pods.length + workloads.length === 0 && graph.isListed(Pod, service.namespace)) {
    const labels = selector.entries.map(([key, { text }]) => `${key}=${text}`).join();
    return {
      isServing: false,
      pods,
      finding: `No pod matches the selector of ${service.phrase} (${labels}).`,
      evidence: [selector],
    };
  }
  if (endpoints.length + pods.length + podless.length === 0) return { pods, evidence: [] };
  const finding = `${service.title} has no ready endpoint.`;
  return { isServing: false, pods, podless, finding, evidence: endpoints };
}
