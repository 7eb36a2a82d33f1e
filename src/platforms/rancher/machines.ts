import type { Context, Proof } from '../../diagnosis/context';
import type { Step } from '../../diagnosis/wait';
import type { Field } from '../../graph/field';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import { fromBase64 } from '../../model/encodings';
import { Node } from '../../model/kinds';
import { refTo } from '../../model/ref';
import { Machine } from '../capi/kinds';
import { isLocal } from './planner';
import { probesPrinted } from './signals';

/** Rancher's request that another controller act before or after a drain, not yet acknowledged. */
export interface OpenHook {
  step: 'pre-drain' | 'post-drain';
  request: Field;
  /** The annotation that must be set to the value of the request. */
  answer: string;
}

/** Where a machine stands with the planner. */
export interface MachineState {
  machine: Resource;
  nodeName?: string;
  phase?: string;
  /** Its own copy of the planner's message. */
  waitsFor?: Field;
  failingProbes: string[];
  /** The planner has begun to take it out of service, and has not put it back. */
  isInDrain: boolean;
  isEvicting: boolean;
  drainError?: Field;
  openHook?: OpenHook;
  planFailure?: Field;
  evidence: Proof[];
}

export const planSecretOf = (graph: Graph, machine: Resource): Resource | undefined =>
  graph.into(machine, 'plans')[0];

export const nodeNameOf = (machine: Resource): Field => machine.at('status.nodeRef.name');

/** A downstream cluster's nodes are not in the bundle of the cluster that manages it, and are only named. */
export function nodeOfMachine(graph: Graph, machine: Resource): Resource | undefined {
  const name = nodeNameOf(machine).text;
  return name ? graph.mention(refTo(Node, name)) : undefined;
}

export const machinesOf = (graph: Graph, controlPlane: Resource): Resource[] =>
  graph.all(Machine).filter((machine) => {
    const cluster = machine.at('spec.clusterName').text;
    const isInNamespace =
      !machine.namespace || !controlPlane.namespace || machine.namespace === controlPlane.namespace;
    return isInNamespace && (!cluster || !controlPlane.isNamed || cluster === controlPlane.name);
  });

/** 'node n1 (machine custom-1a2b)', with whichever is known. */
export function machinePhrase(machine: Resource): string {
  const node = nodeNameOf(machine).text;
  if (!machine.isNamed) return 'a node';
  return node ? `node ${node} (machine ${machine.name})` : `machine ${machine.name}`;
}

const failingProbesIn = (statuses: string): string[] =>
  [...statuses.matchAll(/"([\w-]+)":\{([^{}]*)\}/g)].flatMap(([, name = '', status = '']) =>
    status.includes('"healthy":true') ? [] : [name],
  );

function openHookOf(secret: Resource): OpenHook | undefined {
  for (const [step, list] of [
    ['post-drain', /"postDrainHooks":\[\{"annotation":"([\w./-]+)"/],
    ['pre-drain', /"preDrainHooks":\[\{"annotation":"([\w./-]+)"/],
  ] as const) {
    const request = secret.annotation(`rke.cattle.io/${step}`);
    const answer = list.exec(request.text ?? '')?.[1];
    if (answer && secret.annotation(answer).text !== request.text) return { step, request, answer };
  }
  return undefined;
}

export function machineState(graph: Graph, machine: Resource): MachineState {
  const secret = planSecretOf(graph, machine);
  const mark = (name: string): Field | undefined => {
    const annotation = secret?.annotation(`rke.cattle.io/${name}`);
    return annotation?.text ? annotation : undefined;
  };
  const said = ['Reconciled', 'PlanApplied']
    .map((type) => machine.condition(type))
    .find((condition) => condition?.message && !condition.isTrue)
    ?.field.key('message');
  const probes = secret?.at('data.probe-statuses');
  // A paste may have them decoded.
  const failingProbes = failingProbesIn(
    probes?.entries.length ? JSON.stringify(probes.value) : fromBase64(probes?.text),
  );
  const failures = secret?.at('data.failure-count');
  const planFailure = machine.condition('PlanApplied')?.isFalse
    ? machine.condition('PlanApplied')?.field
    : Number(fromBase64(failures?.text)) > 0
      ? failures
      : undefined;
  const drain = mark('drain-options') ?? mark('pre-drain') ?? mark('post-drain') ?? mark('uncordon');
  const openHook = secret && openHookOf(secret);
  const isPastEviction = Boolean(mark('drain-done') ?? mark('post-drain') ?? mark('uncordon'));
  return {
    machine,
    nodeName: nodeNameOf(machine).text,
    phase: machine.at('status.phase').text,
    waitsFor: said,
    failingProbes,
    isInDrain: drain !== undefined,
    isEvicting: drain !== undefined && !isPastEviction && !openHook,
    drainError: mark('drain-error'),
    openHook,
    planFailure,
    evidence: [said, failingProbes.length ? probes : undefined, planFailure, drain],
  };
}

export const machineStates = (graph: Graph): MachineState[] =>
  graph.all(Machine).map((machine) => machineState(graph, machine));

/** The probes that fail, by the planner's words at this step or else by the agent's own report. */
export function failingProbes(machine: Resource, { graph, signals }: Context, step: Step): string[] {
  const named = /waiting (?:for|on) probes: ([\w-]+(?:,\s*[\w-]+)*)/i.exec(step.message ?? '')?.[1];
  const printed = machine.isNamed ? undefined : signals.about(machine, probesPrinted)[0]?.captures.statuses;
  return (
    named?.split(/,\s*/) ?? (printed ? failingProbesIn(printed) : machineState(graph, machine).failingProbes)
  );
}

interface Ghost {
  /** To follow the machine's name. */
  fact: string;
  proof: Proof;
}

/** Why a Machine stands for no node. */
export function ghostOf(graph: Graph, machine: Resource): Ghost | undefined {
  const name = nodeNameOf(machine);
  const phase = machine.at('status.phase');
  const node = graph.get(Node, name.text);
  const claimed = node?.annotation('cluster.x-k8s.io/machine');
  if (claimed?.text && claimed.text !== machine.name) {
    return { fact: `names node ${name.text}, which now belongs to machine ${claimed.text}`, proof: claimed };
  }
  const age = (one: Resource): number => one.at('ageSeconds').number ?? NaN;
  const heir =
    age(machine) > 0 &&
    graph
      .all(Machine, machine.namespace)
      .find(
        (other) =>
          age(other) < age(machine) &&
          name.text &&
          nodeNameOf(other).text === name.text &&
          other.at('spec.clusterName').text === machine.at('spec.clusterName').text,
      );
  if (heir && !claimed?.text)
    return { fact: `shares node ${name.text} with the newer machine ${heir.name}`, proof: name };
  if (name.text && !node && isLocal(machine) && graph.isListed(Node)) {
    return { fact: `names node ${name.text}, which does not exist`, proof: name };
  }
  if (phase.text && phase.text !== 'Running') {
    return { fact: `is in phase ${phase.text}${name.text ? '' : ' and has no node'}`, proof: phase };
  }
  return machine.isWhole && !name.text ? { fact: 'has no node', proof: machine } : undefined;
}
