import type { Context } from '../../diagnosis/context';
import { type Advice, readOnly } from '../../diagnosis/rule';
import type { Hit } from '../../diagnosis/signals/signal';
import { type Step, stepOn, type Wait } from '../../diagnosis/wait';
import type { Field } from '../../graph/field';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import { Node, Pod } from '../../model/kinds';
import { uniqueBy } from '../../model/multimap';
import { refTo } from '../../model/ref';
import { Engine, InstanceManager, LONGHORN_NAMESPACE, Replica, Volume } from './kinds';
import {
  backingImageAwaited,
  budgetKept,
  isInstanceManagerName,
  replicaNotPlaced,
  snapshotLimitReached,
  volumeNamed,
} from './signals';
import {
  hostOf,
  isHealthyReplica,
  isUnhealthy,
  replicasOf,
  runningEnginesOf,
  runStateOf,
  settingOf,
} from './volumes';

/** Longhorn's latest word on why it keeps the budget. */
export const refusalOf = (manager: Resource, context: Context): Hit | undefined =>
  context.signals.about(manager, budgetKept).find((hit) => context.isCurrent(hit));

/** The name of the node whose drain led to this step. */
export function drainedNode(step: Step, context: Context): string | undefined {
  const manager = stepOn(step, InstanceManager)?.on;
  const node = stepOn(step, Node)?.on;
  const { first, second } = (manager && refusalOf(manager, context)?.captures) ?? {};
  return (
    (node?.isNamed ? node.name : undefined) ??
    stepOn(step, Pod)?.on.at('spec.nodeName').text ??
    (manager && hostOf(manager).text) ??
    (isInstanceManagerName(first) ? second : first)
  );
}

/** 'node n1 from draining' needs a name that fragments often lack. */
export function drainedNodePhrase(step: Step, context: Context): string {
  const name = drainedNode(step, context);
  return name ? `node ${name}` : 'its node';
}

/** The refused evictions above this step. */
export const evictionProofs = (step: Step): Wait['evidence'] => stepOn(step, Pod)?.evidence ?? [];

function listedEngines(manager: Resource): [string, Field][] {
  const mixed = manager.at('status.instances').entries.filter(([name]) => /-e-\w+$/.test(name));
  return [...manager.at('status.instanceEngines').entries, ...mixed];
}

/** A budget stays while its instance manager lists any engine. */
function engineWaits(manager: Resource, context: Context): Wait[] {
  const { graph } = context;
  const refusal = refusalOf(manager, context);
  const logged: string[] = refusal?.captures.reason?.match(/[\w.-]+-e-\w+/g) ?? [];
  const listed = listedEngines(manager);
  const hosted = graph.into(manager, 'runs-in').filter((process) => process.is(Engine));
  const names = [
    ...listed.map(([name]) => name),
    ...(manager.isWhole ? [] : [...logged, ...hosted.map(({ name }) => name)]),
  ];
  return [...new Set(names)].map((name) => {
    const engine = graph.mention(refTo(Engine, name, LONGHORN_NAMESPACE));
    const evidence = [
      logged.includes(name) ? refusal : undefined,
      listed.find(([key]) => key === name)?.[1] ?? engine,
    ];
    const [volume] = graph.from(engine, 'serves');
    const isHere = [undefined, hostOf(engine).text].includes(hostOf(manager).text);
    const [only, another] = volume ? runningEnginesOf(graph, volume) : [];
    return volume && isHere && only === engine && !another
      ? { on: volume, until: 'detachment', why: `${volume.title} is still attached to the node.`, evidence }
      : {
          on: engine,
          until: 'stop',
          why: `Engine ${name} is still listed in that instance manager.`,
          evidence,
        };
  });
}

function lastReplicasOn(graph: Graph, node: string): Resource[] {
  const policy = settingOf(graph, 'node-drain-policy')?.text;
  const isAllowed = settingOf(graph, 'allow-node-drain-with-last-healthy-replica')?.isTrue;
  if (policy === 'always-allow' || isAllowed) return [];
  return graph.all(Replica).filter((replica) => {
    if (hostOf(replica).text !== node || !isHealthyReplica(replica)) return false;
    if (policy === 'allow-if-replica-is-stopped' && runStateOf(replica).text === 'stopped') return false;
    const [volume] = graph.from(replica, 'replicates');
    const isElsewhere = (sibling: Resource): boolean =>
      hostOf(sibling).text !== node && isHealthyReplica(sibling);
    const seesSiblings =
      graph.isListed(Replica, replica.namespace) || volume?.at('spec.numberOfReplicas').number === 1;
    return volume !== undefined && seesSiblings && !replicasOf(graph, volume).some(isElsewhere);
  });
}

function replicaWaits(manager: Resource, context: Context, step: Step): Wait[] {
  const { graph } = context;
  const node = drainedNode(step, context);
  const refusal = refusalOf(manager, context);
  const logged = /replica ([\w.-]+)-r-\w+ has no pdb on another node/i.exec(
    refusal?.captures.reason ?? '',
  )?.[1];
  const holdsReplicas = !manager.name.startsWith('instance-manager-e-');
  const secondCopy = (volume: Resource, evidence: Wait['evidence']): Wait => ({
    on: volume,
    until: 'second-copy',
    why: `${volume.title} has no healthy replica on another node.`,
    evidence,
  });
  const seen = (node && holdsReplicas ? lastReplicasOn(graph, node) : []).flatMap((replica) =>
    graph
      .from(replica, 'replicates')
      .map((volume) => secondCopy(volume, [volume.name === logged ? refusal : undefined, hostOf(replica)])),
  );
  const said = logged && !manager.isWhole ? [secondCopy(graph.mention(volumeNamed(logged)), [refusal])] : [];
  // Without its replicas, a volume that has or is down to few is the likely one.
  const scarce = graph
    .all(Volume)
    .filter((volume) => isUnhealthy(volume) || volume.at('spec.numberOfReplicas').number === 1);
  const unbuilt = context.signals
    .all(replicaNotPlaced, backingImageAwaited, snapshotLimitReached)
    .flatMap(({ about }) => about);
  const guessed = (holdsReplicas && !logged && !manager.isWhole ? [...scarce, ...unbuilt] : [])
    .filter((volume) => !replicasOf(graph, volume).length)
    .map((volume) => ({ ...secondCopy(volume, [volume]), isGuess: true }));
  return uniqueBy([...seen, ...said, ...guessed], ({ on }) => on);
}

/** Without engines, a table of volumes still shows which are attached to the node. */
function attachedVolumes(manager: Resource, context: Context, step: Step): Wait[] {
  const node = drainedNode(step, context);
  if (!node || manager.isWhole || manager.name.startsWith('instance-manager-r-')) return [];
  return context.graph.all(Volume).flatMap((on) => {
    const host = on.at('status.currentNodeID');
    const why = `${on.title} is still attached to the node.`;
    return host.text === node ? [{ on, until: 'detachment', why, evidence: [host], isGuess: true }] : [];
  });
}

/** What keeps Longhorn from deleting an instance manager's budget. */
export function holdsOn(manager: Resource, context: Context, step: Step): Wait[] {
  const holds = [...engineWaits(manager, context), ...replicaWaits(manager, context, step)];
  return holds.length ? holds : attachedVolumes(manager, context, step);
}

/** A walk that starts at the manager's log line wants the same as one that comes down from a drain. */
export const isBudgetWait = (manager: Resource, context: Context, step: Step): boolean =>
  step.until === 'release' || (step.until === 'ready' && refusalOf(manager, context) !== undefined);

export const findHolder = ({ kubectl }: Context): Advice =>
  readOnly(
    'Find what the instance manager holds. Until you know, do not delete its budget or reboot the node: it may have the only good copy of a volume.',
    kubectl`-n longhorn-system get pdb,instancemanagers.longhorn.io,volumes.longhorn.io,engines.longhorn.io,replicas.longhorn.io -o yaml`,
  );
