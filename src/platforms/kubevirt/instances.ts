import type { Context } from '../../diagnosis/context';
import { type Advice, disruptive } from '../../diagnosis/rule';
import { command, inNamespace } from '../../diagnosis/command';
import type { Step, Wait } from '../../diagnosis/wait';
import type { Field } from '../../graph/field';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import { selects } from '../../graph/selector';
import { Node } from '../../model/kinds';
import { Instance } from './kinds';

/** Less exact accounts of a VM that holds a drain: KubeVirt guards each with a budget and a webhook. */
export const EVICTION_RULES = ['kubernetes/pdb-blocks-drain', 'kubernetes/admission-denied'];

export const nodeOfInstance = (instance: Resource): Field =>
  instance.at('status.nodeName').or(instance.label('kubevirt.io/nodeName'));

export const phaseOf = (resource: Resource): Field => resource.at('status.phase');

export const isRunning = (instance: Resource): boolean =>
  !['Succeeded', 'Failed'].includes(phaseOf(instance).text ?? '');

/** On any node, if the name is not known. */
export const instancesOn = (graph: Graph, node: string | undefined): Resource[] =>
  graph
    .all(Instance)
    .filter((instance) => isRunning(instance) && (!node || nodeOfInstance(instance).text === node));

/** 'VM shop/db', or 'a VM'. */
export const vmPhrase = (instance: Resource): string =>
  instance.isNamed ? `VM ${instance.qualifiedName}` : 'a VM';

export const createdAt = (migration: Resource): number | undefined =>
  migration.at('metadata.creationTimestamp').time;

/** Newest first, back to the last one that succeeded. */
export function attemptsOf(graph: Graph, instance: Resource): Resource[] {
  const all = graph.into(instance, 'moves').sort((a, b) => (createdAt(b) ?? 0) - (createdAt(a) ?? 0));
  const success = all.findIndex((migration) => phaseOf(migration).text === 'Succeeded');
  return success < 0 ? all : all.slice(0, success);
}

/** What shows that a migration has begun and not ended. */
export function openMoveOf(graph: Graph, instance: Resource): Field | undefined {
  const mark = instance.annotation('harvesterhci.io/migrationState');
  const state = instance.at('status.migrationState');
  const hasEnded = state.at('completed').isTrue || state.at('failed').isTrue;
  return [
    ...attemptsOf(graph, instance)
      .map(phaseOf)
      .filter(({ text }) => text !== 'Failed'),
    mark,
    ...(hasEnded ? [] : [state.at('startTimestamp')]),
  ].find(({ text }) => text);
}

/** A walk from a signal asks for 'ready', and only the signals of a failing move start one at a VM. */
export const mustMove = ({ until, parent }: Step): boolean =>
  until === 'migration' || (until === 'ready' && !parent);

export const untilMoved = (instance: Resource): Wait => ({
  on: instance,
  until: 'migration',
  why: `${instance.title} must migrate off the node or stop.`,
  evidence: [nodeOfInstance(instance).or(instance.at('metadata.name'))],
});

export const stopInstance = (instance: Resource, text: string): Advice =>
  disruptive(text, command`virtctl stop ${instance.name} ${inNamespace(instance)}`);

interface Anchor {
  /** To follow "because". */
  reason: string;
  proof: Field;
  /** KubeVirt itself says so, or the device cannot move. Other anchors only usually hold. */
  isCertain: boolean;
}

function pinningSelector(graph: Graph, instance: Resource): Field | undefined {
  const others = graph.all(Node).filter(({ name }) => name !== nodeOfInstance(instance).text);
  const selector = instance.at('spec.nodeSelector');
  const terms = instance.at(
    'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms',
  );
  if (selector.key('kubernetes.io/hostname').text) return selector.key('kubernetes.io/hostname');
  if (!others.length || !others.every((node) => node.isWhole)) return undefined;
  if (
    selector.entries.length &&
    !others.some((node) => selects({ matchLabels: selector.value }, node.labels))
  ) {
    return selector;
  }
  const fits = (node: Resource): boolean => terms.items.some((term) => selects(term.value, node.labels));
  return terms.items.length && !others.some(fits) ? terms : undefined;
}

/** What ties a VM to its node. */
export function anchorOf(instance: Resource, { graph }: Pick<Context, 'graph'>): Anchor | undefined {
  const migratable = instance.condition('LiveMigratable');
  if (migratable?.isFalse) {
    const reason = `KubeVirt reports ${migratable.reason ?? 'LiveMigratable=False'}`;
    return { reason, proof: migratable.field.key('message').or(migratable.field), isCertain: true };
  }

  const devices = instance.at('spec.domain.devices');
  const [device] = [...devices.at('hostDevices').items, ...devices.at('gpus').items];
  if (device) return { reason: 'it has a host device or GPU', proof: device, isCertain: true };
  const selector = pinningSelector(graph, instance);
  if (selector)
    return { reason: 'no other node meets its node selector or affinity', proof: selector, isCertain: true };
  const disk = instance.at('spec.volumes').items.find((volume) => volume.at('containerDisk').exists);
  if (disk) return { reason: 'it has a container disk', proof: disk.at('containerDisk'), isCertain: false };
  const drive = devices.at('disks').items.find((entry) => entry.at('cdrom').exists);
  return drive && { reason: 'it has a CD-ROM', proof: drive.at('cdrom'), isCertain: false };
}
