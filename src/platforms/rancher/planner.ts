import type { Context, Proof } from '../../diagnosis/context';
import { quote } from '../../diagnosis/prose';
import { type Hit, isAfter, unrecovered } from '../../diagnosis/signals/signal';
import type { Question, Wait } from '../../diagnosis/wait';
import type { Condition } from '../../graph/condition';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import { type Kind, refTo } from '../../model/ref';
import { Cluster } from '../capi/kinds';
import { ControlPlane, LOCAL_NAMESPACE, ProvisioningCluster } from './kinds';
import { plannerDone, plannerSays } from './signals';

/** What Rancher's planner says that it waits for: `<verb> <tier> node(s) <machines>[: <detail>]`, or free text. */
export interface PlannerWord {
  message: string;
  verb?: string;
  tier?: string;
  machines: string[];
  /** What one machine waits for. The planner gives it only when it names just one. */
  detail?: string;
  evidence: Proof[];
  since?: number;
}

const TIER_MESSAGE =
  /(?<verb>[\w-]+) (?<tier>bootstrap|etcd|control ?plane|worker) (?:node|machine)\(s\) (?<machines>[\w.-]+(?:, ?[\w.-]+)*)[^:]*(?:: (?<detail>.*))?/i;
const MACHINE_DETAIL =
  /^(?:waiting (?:for|on) (?:probes|plan to|agent to|kubelet|cluster agent|uncordon)|failure while applying|error applying|error draining)/i;

export const localControlPlane = (graph: Graph): Resource =>
  graph.mention(refTo(ControlPlane, 'local', LOCAL_NAMESPACE));

export const isLocal = ({ name, namespace }: Resource): boolean =>
  namespace === LOCAL_NAMESPACE || (namespace === undefined && name === 'local');

/** A cluster's objects share its name. A fragment without a name is taken to be of the cluster in question. */
export const namesake = (graph: Graph, kind: Kind, { name, namespace }: Resource): Resource | undefined =>
  graph.get(kind, name, namespace) ?? graph.all(kind).find(({ isNamed }) => !isNamed);

/** 'cluster fleet-default/shop', or 'the cluster'. */
export const clusterPhrase = (controlPlane: Resource): string =>
  controlPlane.isNamed ? `cluster ${controlPlane.qualifiedName}` : 'the cluster';

function parsed(message: string): Omit<PlannerWord, 'evidence'> {
  const parts = TIER_MESSAGE.exec(message.replace(/\s+/g, ' '))?.groups;
  const named = /error draining machine ([\w.-]+)/.exec(message)?.slice(1) ?? [];
  return {
    message,
    verb: parts?.verb?.toLowerCase(),
    tier: parts?.tier,
    machines: parts?.machines?.split(/, ?/) ?? named,
    detail: parts?.detail ?? (MACHINE_DETAIL.test(message) ? message : undefined),
  };
}

function waitingCondition(graph: Graph, controlPlane: Resource): Condition | undefined {
  const own = namesake(graph, ControlPlane, controlPlane);
  const provisioning = namesake(graph, ProvisioningCluster, controlPlane);
  return [
    own?.condition('Ready'),
    own?.condition('Reconciled'),
    provisioning?.condition('Updated'),
    provisioning?.condition('Provisioned'),
    own ? undefined : namesake(graph, Cluster, controlPlane)?.condition('ControlPlaneReady'),
  ].find((found) => found?.message && !found.isTrue && !found.message.includes('not been fully reconciled'));
}

/** The control plane's or the cluster's own status shows that the planner has nothing to do. */
export function isIdle(graph: Graph, controlPlane: Resource): boolean {
  const settled =
    namesake(graph, ControlPlane, controlPlane)?.condition('Ready') ??
    namesake(graph, ProvisioningCluster, controlPlane)?.condition('Updated');
  return settled?.isTrue === true && !waitingCondition(graph, controlPlane);
}

/** The planner says these between the messages that name a machine, and they only follow from those. */
const isVague = ({ captures }: Hit): boolean =>
  captures.other === 'waiting' || /^waiting for (?:control plane|join url)/i.test(captures.message ?? '');

/** A log that goes on has got past what it said once. */
const isLasting = ({ count, lines, log }: Hit, { tail }: Context): boolean =>
  count > 1 || !log || !tail(log).some(({ line, level }) => level && line > (lines?.last ?? 0));

function lastSaid(all: Hit[], context: Context): Hit | undefined {
  const telling = all.filter((hit) => !isVague(hit));
  const hits = telling.length ? telling : all.filter((hit) => isLasting(hit, context));
  return hits.find((hit) => !hits.some((other) => isAfter(other, hit))) ?? hits[0];
}

export function plannerWord(controlPlane: Resource, context: Context): PlannerWord | undefined {
  const { graph, signals } = context;
  const hits = unrecovered(
    signals.about(controlPlane, plannerSays),
    signals.about(controlPlane, plannerDone),
  );
  const condition = waitingCondition(graph, controlPlane);
  if (condition?.message) {
    const logged = hits.find((hit) => hit.from === 'log' && hit.captures.message === condition.message);
    const evidence = [condition.field.key('message'), logged];
    return { ...parsed(condition.message), evidence, since: logged?.firstAt ?? condition.since.time };
  }
  const hit = isIdle(graph, controlPlane) ? undefined : lastSaid(hits, context);
  const message = hit?.captures.message?.replace(/['"│|\s]+$/, '');
  return message ? { ...parsed(message), evidence: [hit], since: hit?.firstAt } : undefined;
}

export const askForPlanner = (controlPlane: Resource, { kubectl }: Context): Question => ({
  what: "The RKEControlPlane and its Machines, from Rancher's own cluster",
  why: "Their conditions hold the planner's message, which says what it waits for.",
  command: kubectl`-n ${controlPlane.namespace ?? 'fleet-default'} get rkecontrolplane,machines.cluster.x-k8s.io -o yaml`,
});

export function untilPlanned(controlPlane: Resource, context: Context): Wait {
  const word = plannerWord(controlPlane, context);
  return {
    on: controlPlane,
    until: 'planner',
    why: word
      ? `Rancher's planner says ${quote(word.message)}.`
      : `Rancher's planner takes the nodes of ${clusterPhrase(controlPlane)} one at a time.`,
    evidence: word?.evidence ?? [],
  };
}
