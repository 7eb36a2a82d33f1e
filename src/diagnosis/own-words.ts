import { Condition, isBadWhenTrue } from '../graph/condition';
import { eventsOf, KubeEvent } from '../graph/events';
import type { Resource } from '../graph/resource';
import { HOUR } from '../model/duration';
import type { Context, Proof } from './context';
import { tellsOfTrouble } from './signals/signal';
import type { Step } from './wait';

export interface Words {
  message: string;
  proof: Proof;
}

const BAD_WHEN_NOT_TRUE =
  /Ready|Available|Healthy|Succeeded|Synced|Reconciled|Applied|Scheduled|Established|Migratable|Imported|Resolved|Allowed/;
const SAYS_NOTHING = /does not have minimum availability|^containers with (?:unready|incomplete) status/;

/** What an object says is wrong with it: a bad condition, else its newest warning of the last hour. */
export function complaintOf(subject: Resource, { graph, isFragments }: Context): Words | undefined {
  const spoken = subject.conditions.filter(({ message }) => message && !SAYS_NOTHING.test(message));
  const condition =
    spoken.find(({ type, isTrue }) => isTrue && isBadWhenTrue(type)) ??
    spoken.find(({ type, isTrue }) => !isTrue && BAD_WHEN_NOT_TRUE.test(type) && !isBadWhenTrue(type));
  if (condition?.message) return { message: condition.message, proof: condition };
  const warning = eventsOf(graph, subject).find(
    ({ isWarning, message, age = 0 }) => isWarning && message.text && (isFragments || age < HOUR),
  );
  return warning?.message.text ? { message: warning.message.text, proof: warning } : undefined;
}

/** What the object at a step says of itself. */
export function ownWordsAt({ on, message, evidence }: Step, context: Context): Words | undefined {
  return message ? { message, proof: evidence.find(Boolean) } : complaintOf(on, context);
}

function wordsIn(proof: Proof): Words[] {
  const message =
    proof instanceof Condition
      ? proof.message
      : proof instanceof KubeEvent
        ? proof.message.text
        : proof && 'log' in proof && proof.text;
  return message && !SAYS_NOTHING.test(message) ? [{ message, proof }] : [];
}

/** The errors that name the object or that it logs, the newest first. */
export function errorsAbout({ on }: Step, { signals, isCurrent }: Context): Words[] {
  return [...signals.about(on), ...signals.in(on)]
    .filter((hit) => tellsOfTrouble(hit.signal) && isCurrent(hit))
    .flatMap(wordsIn);
}

/** The messages among the lines that led the walk here. */
export const wordsLeadingTo = ({ evidence }: Step): Words[] => evidence.flatMap(wordsIn);
