import { Node } from '../model/kinds';
import { eventsOf, type KubeEvent } from './events';
import type { Graph } from './graph';
import type { Resource } from './resource';

/** The reasons of warnings, and of the events that say that they are over. */
const UNDOINGS: [RegExp, RegExp][] = [
  [/^FailedScheduling$/, /^Scheduled$/],
  [/^(?:Failed(?:AttachVolume|Mount|CreatePodSandBox)?|BackOff|NetworkNotReady)$/, /^Started$/],
  [/^FailedCreate$/, /^SuccessfulCreate$/],
  [/^FailedDrainNode$/, /^SuccessfulDrainNode$/],
  [/^ProvisioningFailed$/, /^ProvisioningSucceeded$/],
  [/^(?:EvictionThresholdMet|FreeDiskSpaceFailed)$/, /^NodeHas(?:No|Sufficient)\w+$/],
];

const MOST_RESTARTS = 5;

/** A crash loop starts its container again and again, so for it a start is no recovery. */
export const isCrashLoop = ({ message, count }: KubeEvent): boolean =>
  count > MOST_RESTARTS && /restarting failed container/.test(message.text ?? '');

function undoneAmong(events: KubeEvent[]): Set<Resource> {
  const withReason = (pattern: RegExp): KubeEvent[] =>
    events.filter(({ reason = '' }) => pattern.test(reason));
  const undone = UNDOINGS.flatMap(([trouble, recovery]) => {
    const warnings = withReason(trouble);
    const isOver = (withReason(recovery)[0]?.age ?? Infinity) < (warnings[0]?.age ?? 0);
    return isOver && !warnings.some(isCrashLoop) ? warnings : [];
  });
  return new Set(undone.map(({ resource }) => resource));
}

/** A table rounds its ages down, by up to an eighth. */
const ROUNDING = 9 / 8;

/** A cloud replaces a node with one of the same name. */
function isOfPredecessor(event: Resource, subject: Resource): boolean {
  const [said, made] = [event, subject].map((one) => one.at('ageSeconds').number);
  return subject.is(Node) && (said ?? 0) > (made ?? Infinity) * ROUNDING;
}

const bySubject = new WeakMap<Resource, Set<Resource>>();

/** Whether an event tells of trouble that a later event about the same object ended for good, or of a node that is gone. */
export function isUndone(graph: Graph, event: Resource): boolean {
  const [subject] = graph.from(event, 'reports-on');
  if (!subject) return false;
  if (isOfPredecessor(event, subject)) return true;
  const undone = bySubject.get(subject) ?? undoneAmong(eventsOf(graph, subject));
  bySubject.set(subject, undone);
  return undone.has(event);
}
