import { counted, listed } from '../diagnosis/prose';
import { formatDuration, formatTime, MINUTE } from '../model/duration';
import { describeRef, type Ref, UNNAMED } from '../model/ref';
import {
  type ChainLink,
  type ClusterReport,
  type Component,
  type Evidence,
  isHeldUp,
  type Phase,
  type Status,
  type Upgrade,
} from '../model/report';

// The sentences that the page, the ticket and the terminal share.

export const STATUS_WORDS: Record<Status, string> = {
  stuck: 'Stuck',
  failed: 'Failed',
  blocked: 'Blocked',
  progressing: 'Progressing',
  none: 'No upgrade',
  unknown: 'Status unknown',
};

export const REDACTION_CAVEAT =
  'Redaction works by pattern. It can miss a credential with no telling name or shape, such as a password ' +
  'in a sentence, and a host name that the bundle gives no node and no domain. The names of namespaces, ' +
  'workloads, images and people stay as they are. Read what you share.';

export const SAVED_REPORT_CAVEAT =
  'This is a saved report. Whoever sent it could have edited it, so read each command before you run it. ' +
  'Links to unknown sites, and commands that are more than plain calls of cluster tools, are left out.';

export const nameOfRef = (ref: Ref): string => (ref.name === UNNAMED ? ref.kind : describeRef(ref));

export const titleOf = ({
  platform,
  platformTitle,
}: Pick<ClusterReport, 'platform' | 'platformTitle'>): string => platformTitle ?? platform;

export const timeOf = (iso: string): string => {
  const time = Date.parse(iso);
  return Number.isNaN(time) ? iso : formatTime(time);
};

export function versionsOf({ status, from, to }: Upgrade): string | undefined {
  if (status === 'none' || from === to) return to ?? from;
  return from && to ? `${from} → ${to}` : (from ?? `to ${to}`);
}

/** 'prod-east · OpenShift 4.14.8 → 4.15.3 · captured 2024-03-12 09:41 UTC' */
export function clusterLine(cluster: ClusterReport): string {
  const { name, upgrade, capturedAt } = cluster;
  const product = [titleOf(cluster), versionsOf(upgrade)].filter(Boolean).join(' ');
  return [name, product, capturedAt && `captured ${timeOf(capturedAt)}`].filter(Boolean).join(' · ');
}

/** 'No progress for 5 h 12 min, while updating workers.' */
export function standstill({ upgrade, capturedAt }: ClusterReport): string | undefined {
  const { status, phase, lastProgressAt } = upgrade;
  const idle = Date.parse(capturedAt ?? '') - Date.parse(lastProgressAt ?? '');
  // One node can be stuck for hours while others move, and then a few idle minutes are not the news.
  if (!isHeldUp(status) || !(idle >= 10 * MINUTE)) return undefined;
  return `No progress for ${formatDuration(idle)}${phase ? `, while ${phase}` : ''}.`;
}

const PHASE_MARKS: Record<Phase['state'], string> = {
  done: '✓',
  active: '◀ here',
  pending: '',
  unknown: '?',
};

/** 'Operators 33/33 ✓ · Workers 2/6 ◀ here' */
export const phaseStrip = ({ phases = [] }: Upgrade): string =>
  phases
    .map(({ name, state, done, total }) =>
      [name, total !== undefined && `${done ?? '?'}/${total}`, PHASE_MARKS[state]].filter(Boolean).join(' '),
    )
    .join(' · ');

export const upgradeLine = (upgrade: Upgrade): string =>
  `${upgrade.subject ? `${nameOfRef(upgrade.subject)}: ` : ''}${STATUS_WORDS[upgrade.status]}. ${upgrade.summary}`;

/** The other upgrades that a ticket or a terminal has room for. */
export const unfinishedUpgrades = ({ otherUpgrades }: ClusterReport): Upgrade[] =>
  otherUpgrades.filter(({ status }) => isHeldUp(status) || status === 'progressing');

export const causeLabel = (index: number, count: number): string =>
  count > 1 ? `Cause ${index + 1}` : 'Cause';

export const affectedNames = (refs: Ref[]): string => listed(refs.map(nameOfRef), 6);

/** One side of a change between two reports. */
export const componentState = (side: Omit<Component, 'subject'> | undefined): string =>
  side ? [side.version, side.state].filter(Boolean).join(', ') : 'absent';

export const linkName = ({ subject, notCollected }: ChainLink): string =>
  nameOfRef(subject) + (notCollected ? ' (not collected)' : '');

const LONGEST_PATH = 100;

/** A must-gather's paths begin with a hundred characters of image digest. The end is what finds the file. */
export function withoutRoot(path: string): string {
  if (path.length <= LONGEST_PATH) return path;
  const below = /\/((?:namespaces|cluster-scoped-resources|host_service_logs|yamls|logs|nodes)\/.*)/.exec(
    path,
  );
  return below ? `…/${below[1]}` : path;
}

/** 'nodes.yaml:31-33', and how often a log says it. */
export function placeOf({ path, line, endLine, repeats }: Evidence): string {
  const lines = endLine && endLine > line ? `${line}-${endLine}` : line;
  const since = repeats?.firstAt ? ` since ${timeOf(repeats.firstAt)}` : '';
  return `${withoutRoot(path)}:${lines}${repeats ? ` (${counted(repeats.count, 'time')}${since})` : ''}`;
}

export function readinessLine({ readiness: { target, checks } }: ClusterReport): string {
  const count = (wanted: string): number => checks.filter(({ result }) => result === wanted).length;
  const tally = `${count('passed')} passed, ${count('failed')} failed, ${count('not-checked')} could not be checked`;
  return `Readiness${target ? ` for ${target}` : ''}: ${tally}`;
}

const numbers = new Intl.NumberFormat('en-US');

export const formatCount = (count: number): string => numbers.format(count);

/** '3,714 times, 04:29 to 09:41 UTC' */
export function describeRepeats({ count, firstAt, lastAt }: NonNullable<Evidence['repeats']>): string {
  const times = counted(count, 'time');
  if (!firstAt || !lastAt) return times;
  const skipped = firstAt.slice(0, 10) === lastAt.slice(0, 10) ? 'yyyy-mm-dd '.length : 0;
  const [first, last] = [timeOf(firstAt).slice(skipped), timeOf(lastAt).slice(skipped)];
  return first === last ? `${times} at ${last}` : `${times}, ${first.replace(' UTC', '')} to ${last}`;
}
