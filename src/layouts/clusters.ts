import { latest } from '../model/duration';
import { textAt } from '../model/json';
import { Namespace } from '../model/kinds';
import { uniqueBy } from '../model/multimap';
import { type Kind, kindKey, UNNAMED } from '../model/ref';
import {
  agrees,
  CLUSTER_ID,
  clusterNameOf,
  conflicts,
  type Identity,
  identityOf,
  SYSTEM_NAMESPACE,
} from './identity';
import { KnownPods } from './known-pods';
import { withHintedSpeaker } from './loose-part';
import { isOfKind, nameOf } from './objects';
import type { Part } from './part';
import type { ClusterInput } from './types';

interface Group {
  identity: Identity;
  parts: Part[];
}

function sharedFolders(a: string, b: string): number {
  const [ours, theirs] = [a.split('/').slice(0, -1), b.split('/')];
  const differs = ours.findIndex((folder, index) => folder !== theirs[index]);
  return differs < 0 ? ours.length : differs;
}

/** What tells clusters apart when nothing proves it: the names of nodes and pods. */
const namesIn = ({ sightings, logs }: Part): string[] =>
  [
    ...sightings.flatMap(({ object: { value } }) =>
      value.kind === 'Node' || value.kind === 'Pod' ? [nameOf(value), textAt(value, 'spec', 'nodeName')] : [],
    ),
    ...logs.flatMap(({ node, pod }) => [node, pod]),
  ].filter((name): name is string => name !== undefined && name !== UNNAMED);

/** Of the clusters that a part could belong to: one with its ids, else its names, else the nearest folder. */
function likeliest(part: Part, identity: Identity, groups: Group[]): Group | undefined {
  if (groups.length < 2) return groups[0];
  const names = new Set(namesIn(part));
  const scored = groups.map((group) => ({
    group,
    agreement: Number(agrees(identity, group.identity)),
    names: names.size && new Set(group.parts.flatMap(namesIn).filter((name) => names.has(name))).size,
    folders: group.parts.reduce((most, { path }) => Math.max(most, sharedFolders(part.path, path)), 0),
  }));
  return scored.sort((a, b) => b.agreement - a.agreement || b.names - a.names || b.folders - a.folders)[0]
    ?.group;
}

function listingTest(parts: Part[]): ClusterInput['isListed'] {
  const key = (kind: Kind, namespace = ''): string => `${kindKey(kind)}/${namespace}`;
  const listed = new Set(parts.flatMap(({ listings }) => listings.map((kind) => key(kind, kind.namespace))));
  // These go by the absence of files, which says nothing once something is lost.
  const tests = parts.some(({ isCut, layouts }) => isCut && layouts.length > 0)
    ? []
    : parts.flatMap(({ isListed }) => isListed ?? []);
  const isListedIn = (kind: Kind, namespace?: string): boolean =>
    listed.has(key(kind)) || listed.has(key(kind, namespace)) || tests.some((test) => test(kind, namespace));
  const allNamespaces = isListedIn(Namespace)
    ? parts.flatMap(({ sightings }) => sightings.filter(({ object }) => isOfKind(object.value, Namespace)))
    : [];
  return (kind, namespace) =>
    isListedIn(kind, namespace) ||
    (namespace === undefined &&
      allNamespaces.length > 0 &&
      allNamespaces.every(({ object }) => isListedIn(kind, nameOf(object.value))));
}

function clusterOf({ identity, parts }: Group): ClusterInput {
  const sightings = parts.flatMap((part) => part.sightings);
  const pods = new KnownPods(sightings);
  const bundles = parts.filter(({ layouts }) => layouts.length > 0);
  return {
    name: parts.find(({ name }) => name)?.name ?? clusterNameOf(sightings),
    id: identity.get(CLUSTER_ID) ?? identity.get(SYSTEM_NAMESPACE),
    layouts: [...new Set(parts.flatMap(({ layouts }) => layouts))],
    capturedAt: latest(bundles.map(({ seenAt }) => seenAt)) ?? latest(parts.map(({ seenAt }) => seenAt)),
    sightings,
    logs: parts.flatMap(({ logs }) => logs).map((log) => withHintedSpeaker(log, pods)),
    isListed: listingTest(parts),
    collectorErrors: parts.flatMap(({ collectorErrors }) => collectorErrors),
    installConfigs: parts.flatMap(({ installConfigs = [] }) => installConfigs),
    gaps: uniqueBy(
      parts.flatMap(({ gaps }) => gaps),
      ({ what }) => what,
    ),
  };
}

/** One cluster unless proven otherwise: parts are kept apart only when their identities conflict. */
export function intoClusters(parts: Part[]): ClusterInput[] {
  const groups: Group[] = [];
  // The parts that say most go first, so that the others choose among all the clusters.
  const identified = parts
    .map((part) => ({ part, identity: identityOf(part) }))
    .sort((a, b) => b.identity.size - a.identity.size);
  for (const { part, identity } of identified) {
    const possible = groups.filter((group) => !conflicts(identity, group.identity));
    const group = likeliest(part, identity, possible);
    if (!group) groups.push({ identity, parts: [part] });
    else {
      group.parts.push(part);
      for (const [key, value] of identity) group.identity.set(key, value);
    }
  }
  const order = new Map(parts.map((part, index) => [part, index]));
  for (const group of groups) group.parts.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  return groups.map(clusterOf);
}
