import type { Proof } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import type { Graph } from '../../graph/graph';
import type { Resource } from '../../graph/resource';
import { textAt } from '../../model/json';
import { ConfigMap, Secret } from '../../model/kinds';
import { groupBy } from '../../model/multimap';
import { HelmRevision } from '../../model/records';
import { refTo, UNNAMED } from '../../model/ref';
import { HelmRelease } from './kinds';
import { decodeRelease, STORED_REVISION } from './release-secret';

export interface Revision {
  release: Resource;
  number: number;
  /** 'deployed', 'failed', 'pending-upgrade' and so on. */
  state: string;
  at?: number;
  /** The object that it was read from. */
  source: Resource;
  evidence: Proof[];
  /** A function, since a stored revision has to be unpacked for it. */
  details(): { description?: string; chartVersion?: string };
}

export const chartVersionIn = (chart: string | undefined): string | undefined =>
  /-(v?\d+\.\d+\S*)$/.exec(chart ?? '')?.[1];

function stored(source: Resource, graph: Graph): Revision[] {
  const [, name, number] = STORED_REVISION.exec(source.name) ?? [];
  const state = source.label('status');
  if (!name || !state.text) return [];
  let details: ReturnType<Revision['details']> | undefined;
  const unpack = (): ReturnType<Revision['details']> => {
    const release = decodeRelease(source);
    return {
      description: textAt(release, 'info', 'description'),
      chartVersion: textAt(release, 'chart', 'metadata', 'version'),
    };
  };
  return [
    {
      release: graph.mention(refTo(HelmRelease, name, source.namespace)),
      number: Number(number),
      state: state.text,
      // Helm's own time labels can be those of the revision before.
      at: source.at('metadata.creationTimestamp').time,
      source,
      evidence: [state, source],
      details: () => (details ??= unpack()),
    },
  ];
}

function fromListing(source: Resource, graph: Graph): Revision {
  const [state, description] = [source.at('status.state'), source.at('status.description')];
  return {
    release: graph.mention(refTo(HelmRelease, source.at('release').text, source.namespace)),
    number: source.at('revision').number ?? 0,
    // Helm 2 writes PENDING_UPGRADE.
    state: (state.text ?? 'unknown').toLowerCase().replace('_', '-'),
    at: source.at('updated').time,
    source,
    evidence: [description.exists ? description : undefined, state],
    details: () => ({ description: description.text, chartVersion: chartVersionIn(source.at('chart').text) }),
  };
}

/** `helm list` and a Secret may both show a revision, and each knows something that the other does not. */
function combined(first: Revision, other: Revision): Revision {
  if (first.state !== other.state) return first;
  const details = (): ReturnType<Revision['details']> => ({
    description: first.details().description ?? other.details().description,
    chartVersion: first.details().chartVersion ?? other.details().chartVersion,
  });
  return { ...first, at: first.at ?? other.at, evidence: [...other.evidence, ...first.evidence], details };
}

function readHistories(graph: Graph): Map<Resource, Revision[]> {
  const all = [
    ...[...graph.all(Secret), ...graph.all(ConfigMap)].flatMap((source) => stored(source, graph)),
    ...graph.all(HelmRevision).map((source) => fromListing(source, graph)),
  ];
  // `helm history` without its command line does not name the release.
  const named = new Set(all.map(({ release }) => release).filter(({ name }) => name !== UNNAMED));
  const [only] = named.size === 1 ? named : [];
  const histories = [...groupBy(all, ({ release }) => only ?? release)].map(
    ([release, revisions]): [Resource, Revision[]] => [
      release,
      [...groupBy(revisions, ({ number }) => number).values()]
        .map((same) => same.reduce(combined))
        .sort((a, b) => b.number - a.number),
    ],
  );
  return new Map(histories);
}

/** Each release's revisions, newest first. */
export const historiesOf = once(readHistories);

export const historyOf = (release: Resource, graph: Graph): Revision[] =>
  historiesOf(graph).get(release) ?? [];

export const isPending = (revision: Revision | undefined): boolean =>
  revision?.state.startsWith('pending') ?? false;

/** The newest revision below the current one that Helm can roll back to. */
export const lastGood = (history: Revision[]): Revision | undefined =>
  history.slice(1).find(({ state }) => state === 'deployed') ??
  history.slice(1).find(({ state }) => state === 'superseded');
