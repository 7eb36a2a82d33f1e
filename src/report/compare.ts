import { formatDuration } from '../model/duration';
import { kindKey, type Ref, refKey } from '../model/ref';
import {
  type ClusterReport,
  type Component,
  culpritsOf,
  type Finding,
  isHeldUp,
  type Report,
  type Upgrade,
} from '../model/report';

// `holdup compare --json` prints these. Fields may be added, never renamed or removed.

export interface Comparison {
  schemaVersion: 1;
  clusters: ClusterComparison[];
}

type Movement = 'finished' | 'started' | 'moved' | 'not-moved' | 'no-upgrade' | 'unknown';

export interface ClusterComparison {
  name?: string;
  platform: string;
  platformTitle?: string;
  before: Snapshot;
  after: Snapshot;
  movement: Movement;
  summary: string;
  /** Reasons to distrust the comparison. */
  warnings: string[];
  causes: {
    resolved: Finding[];
    /** As the later report has them. */
    remaining: Finding[];
    new: Finding[];
    /** Gone from the later report, which shows too little to call them resolved. */
    unverified: Finding[];
  };
  changes: Change[];
}

export interface Snapshot {
  capturedAt?: string;
  upgrade: Upgrade;
}

/** Without `before` or `after`, that report does not have the component. */
export interface Change {
  subject: Ref;
  before?: Omit<Component, 'subject'>;
  after?: Omit<Component, 'subject'>;
}

/** Its message is for the user. */
export class NotComparable extends Error {}

/** A controller's new pod is the same culprit under a new name. */
const culpritKey = (ref: Ref): string =>
  ref.kind === 'Pod' ? refKey(ref).replace(/(-[b-z2-9]{8,10})?-[bcdfghj-np-tv-xz24-9]{5}$/, '') : refKey(ref);

const culpritKeys = (finding: Finding): string[] =>
  finding.subject ? culpritsOf(finding).map(culpritKey) : [''];

const isSameCause = (a: Finding, b: Finding): boolean =>
  a.rule === b.rule && culpritKeys(a).some((key) => culpritKeys(b).includes(key));

function compareCauses(
  before: ClusterReport,
  after: ClusterReport,
  isPartial: boolean,
): ClusterComparison['causes'] {
  const isOld = (finding: Finding): boolean => before.causes.some((cause) => isSameCause(cause, finding));
  const remaining = [...after.causes, ...after.observations].filter(isOld);
  const gone = before.causes.filter((cause) => !remaining.some((finding) => isSameCause(cause, finding)));
  // An upgrade that is still held up at the same object, with less known about why, has not been helped.
  const stopsEarlier = (cause: Finding): boolean =>
    after.causes.some(
      ({ subject, confidence }) =>
        confidence !== 'confirmed' &&
        subject &&
        cause.chain.some((link) => culpritKey(link.subject) === culpritKey(subject)),
    );
  const { status } = after.upgrade;
  const isBlind = status === 'unknown' || (isPartial && isHeldUp(status));
  return {
    resolved: gone.filter((cause) => !isBlind && !stopsEarlier(cause)),
    remaining,
    new: after.causes.filter((cause) => !isOld(cause)),
    unverified: gone.filter((cause) => isBlind || stopsEarlier(cause)),
  };
}

/** A kind that one report lacks altogether was not collected, which is no change. */
function changesOf(before: Component[], after: Component[]): Change[] {
  const [old, current] = [before, after].map((all) => new Map(all.map((one) => [refKey(one.subject), one])));
  const kinds = [before, after].map((all) => new Set(all.map(({ subject }) => kindKey(subject))));
  const subjects = new Map([...before, ...after].map(({ subject }) => [refKey(subject), subject]));
  return [...subjects].flatMap(([key, subject]) => {
    const [was, is] = [old?.get(key), current?.get(key)].map(
      (one) => one && { version: one.version, state: one.state },
    );
    const isSame = was?.version === is?.version && was?.state === is?.state;
    return isSame || kinds.some((seen) => !seen.has(kindKey(subject)))
      ? []
      : [{ subject, before: was, after: is }];
  });
}

function movementOf(before: Upgrade, after: Upgrade, changes: Change[]): Movement {
  if (before.status === 'unknown' || after.status === 'unknown') return 'unknown';
  const hasNewVersion = changes.some(
    ({ before, after }) => before?.version && after?.version && before.version !== after.version,
  );
  if (after.status === 'none') {
    const running = after.to ?? after.from;
    if (before.status === 'none') return hasNewVersion ? 'finished' : 'no-upgrade';
    // An upgrade can also end by being withdrawn.
    return before.to && running && running !== before.to ? 'no-upgrade' : 'finished';
  }
  if (before.status === 'none') return 'started';
  const steps = ({ phases = [] }: Upgrade): number =>
    phases.reduce((sum, { state, done = 0 }) => sum + done + Number(state === 'done'), 0);
  const hasResumed = isHeldUp(before.status) && after.status === 'progressing';
  return hasNewVersion || hasResumed || steps(after) > steps(before) ? 'moved' : 'not-moved';
}

function summaryOf(movement: Movement, { status, phase }: Upgrade, elapsed: number): string {
  const within = elapsed > 0 ? ` in the ${formatDuration(elapsed)} between the two` : '';
  const now = `${status}${phase ? ` while ${phase}` : ''}`;
  return {
    finished: 'The upgrade has finished.',
    started: `An upgrade has been requested, and is ${now}.`,
    moved: `The upgrade moved${within}, and is now ${now}.`,
    'not-moved': `The upgrade completed no step${within}, and is ${now}.`,
    'no-upgrade': 'No upgrade is under way, and none has finished.',
    unknown: 'One of the two does not show the state of the upgrade, so whether it moved is not known.',
  }[movement];
}

function compareClusters(before: ClusterReport, after: ClusterReport, isPartial: boolean): ClusterComparison {
  const changes = changesOf(before.components, after.components);
  const movement = movementOf(before.upgrade, after.upgrade, changes);
  const elapsed = Date.parse(after.capturedAt ?? '') - Date.parse(before.capturedAt ?? '');
  const nodes = ({ components }: ClusterReport): string[] =>
    components.filter(({ subject }) => subject.kind === 'Node').map(({ subject }) => subject.name);
  const isSameCluster =
    Boolean(before.id && after.id) || nodes(before).some((node) => nodes(after).includes(node));
  return {
    name: after.name ?? before.name,
    platform: after.platform,
    platformTitle: after.platformTitle,
    before: { capturedAt: before.capturedAt, upgrade: before.upgrade },
    after: { capturedAt: after.capturedAt, upgrade: after.upgrade },
    movement,
    summary: summaryOf(movement, after.upgrade, elapsed),
    warnings: [
      elapsed < 0 && `The second was captured ${formatDuration(-elapsed)} before the first. Swap them.`,
      !isSameCluster && 'Nothing proves that both are of the same cluster.',
      Boolean(before.name && after.name && before.name !== after.name) &&
        `The first cluster is called ${before.name}, and the second ${after.name}.`,
      isPartial && 'The later input is incomplete.',
    ].filter((warning) => warning !== false),
    causes: compareCauses(before, after, isPartial),
    changes,
  };
}

/** Compares each cluster that both reports have. */
export function compareReports(before: Report, after: Report): Comparison {
  if (before.anonymized || after.anonymized) {
    throw new NotComparable('An anonymized report cannot be compared: each export numbers its names anew.');
  }
  const areSingle = before.clusters.length === 1 && after.clusters.length === 1;
  const matches = (a: ClusterReport, b: ClusterReport): boolean =>
    a.id && b.id ? a.id === b.id : areSingle || (a.name !== undefined && a.name === b.name);
  const clusters = after.clusters.flatMap((later) => {
    const earlier = before.clusters.find((cluster) => matches(cluster, later));
    return earlier ? [compareClusters(earlier, later, after.input.partial)] : [];
  });
  if (clusters.length === 0) throw new NotComparable('These are different clusters: their ids do not match.');
  return { schemaVersion: 1, clusters };
}
