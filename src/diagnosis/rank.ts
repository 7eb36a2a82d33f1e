import type { Resource } from '../graph/resource';
import { groupBy, uniqueBy } from '../model/multimap';
import type { Confidence } from '../model/report';
import type { Context, Proof } from './context';
import { complaintOf, errorsAbout, ownWordsAt, type Words } from './own-words';
import { isQuotedIn, quote, sentences } from './prose';
import type { Explanation } from './rule';
import { deadlock, DEADLOCK, unexplained, UNKNOWN_CAUSE } from './unexplained';
import type { Step } from './wait';
import { routeTo, type Verdict, type Visit } from './walk';

export interface Candidate {
  rule: string;
  supersedes: readonly string[];
  found: Explanation;
  step: Step;
  /** The same cause on other objects. */
  others: Candidate[];
  /** The unexplained ends of the walk below it. */
  standsOver?: Resource[];
  /** The one of them that its chain runs on to. */
  end?: Step;
}

const CONFIDENCE: Confidence[] = ['possible', 'likely', 'confirmed'];

const sureness = ({ found }: Candidate): number => CONFIDENCE.indexOf(found.confidence);
const surest = (candidates: Candidate[]): number =>
  candidates.reduce((best, each) => Math.max(best, sureness(each)), -1);

export const isKnown = ({ rule }: Candidate): boolean => rule !== UNKNOWN_CAUSE && rule !== DEADLOCK;
export const isAnswer = (candidate: Candidate): boolean =>
  isKnown(candidate) && !candidate.found.isSymptom && candidate.found.confidence !== 'possible';
export const culpritOf = ({ found, step }: Candidate): Resource => found.culprit?.on ?? step.on;

export function atMostLikely(candidate: Candidate): Candidate {
  const { found } = candidate;
  return found.confidence === 'confirmed'
    ? { ...candidate, found: { ...found, confidence: 'likely' } }
    : candidate;
}

function candidateOf({ rule, found }: Verdict, step: Step): Candidate {
  const candidate = { rule: rule.id, supersedes: rule.supersedes ?? [], found, step, others: [] };
  return step.isGuess ? atMostLikely(candidate) : candidate;
}

function notSupersededBy(rivals: Candidate[]): (candidate: Candidate) => boolean {
  const superseded = new Set(rivals.flatMap(({ supersedes }) => supersedes));
  return ({ rule }) => !superseded.has(rule);
}

function withSentence(cause: Candidate, sentence: string, proof: Proof): Candidate {
  const { explanation, evidence } = cause.found;
  const found = {
    ...cause.found,
    explanation: sentences(explanation, sentence),
    evidence: [...evidence.slice(0, 4), proof, ...evidence.slice(4)],
  };
  return { ...cause, found };
}

/** Adds a message and its line to a cause that does not quote it yet. */
export function withWords(cause: Candidate, lead: string, { message, proof }: Words): Candidate {
  const isQuoted = isQuotedIn(`${cause.found.title} ${cause.found.explanation}`, message);
  return isQuoted ? cause : withSentence(cause, `${lead} ${quote(message, 240)}.`, proof);
}

/** Many roots can lead to one visit. */
const settled = new WeakMap<Visit, Candidate[]>();

/** A known cause stands over an unexplained end below it, but what that end says may be the real reason. */
function withWordsFromBelow(cause: Candidate, below: Candidate[], context: Context): Candidate {
  for (const { rule, step } of below) {
    const words = rule === UNKNOWN_CAUSE && (ownWordsAt(step, context) ?? errorsAbout(step, context)[0]);
    if (!words) continue;
    const isSaid = (text: string): boolean => isQuotedIn(text, words.message);
    const quoting =
      isSaid(step.why) && !isSaid(`${cause.found.title} ${cause.found.explanation}`)
        ? withSentence(cause, step.why, words.proof)
        : withWords(cause, `Further down, ${step.on.phrase} reports`, words);
    return { ...quoting, end: step };
  }
  // An end that has no words of its own is still the place to look.
  const told = `${cause.found.title} ${cause.found.explanation}`;
  const mute = below.find(
    ({ rule, step: { on } }) => rule === UNKNOWN_CAUSE && on !== cause.step.on && !told.includes(on.title),
  );
  const pointing = mute ? withSentence(cause, mute.step.why, mute.step.evidence.find(Boolean)) : cause;
  return { ...pointing, end: (mute ?? below.find(({ rule }) => rule === UNKNOWN_CAUSE))?.step };
}

/** A rule that can only list the usual reasons must not hide the one that the object gives. */
function withComplaint(cause: Candidate, context: Context): Candidate {
  const { found, step } = cause;
  const isUnsure = found.isSymptom || found.confidence !== 'confirmed';
  const complaint = isUnsure && !found.explanation.includes('“') && complaintOf(step.on, context);
  return complaint ? withWords(cause, `${step.on.title} reports`, complaint) : cause;
}

/** An unexplained end that only quotes a line which a known cause cites. */
export function repeatsLineOf(causes: Candidate[], candidate: Candidate): boolean {
  const line = candidate.found.evidence.find(Boolean);
  if (isKnown(candidate) || !line || !('line' in line)) return false;
  return causes.some((cause) => isKnown(cause) && cause.found.evidence.includes(line));
}

/** The best explanation of every branch below a visit. */
export function candidatesOf(root: Visit, context: Context): Candidate[] {
  const ending = ({ step, closesCycle }: Visit): Candidate => ({
    rule: closesCycle ? DEADLOCK : UNKNOWN_CAUSE,
    found: closesCycle ? deadlock(step, closesCycle, context) : unexplained(step, context),
    supersedes: [],
    step,
    others: [],
  });

  const choose = (visit: Visit): Candidate[] => {
    const all = visit.verdicts.map((verdict) => candidateOf(verdict, visit.step));
    const own = all.filter(notSupersededBy(all)).map((cause) => withComplaint(cause, context));
    const final = own.filter(({ found }) => found.isFinal);
    if (final.length > 0) return final;
    const below = [...new Set(visit.below.flatMap(settle))].filter(notSupersededBy(own));
    const causes = own.filter(({ found }) => !found.isSymptom).filter(notSupersededBy(below));
    if (causes.length === 0)
      return [below, own].find((candidates) => candidates.length > 0) ?? [ending(visit)];
    const deeper = below.filter((candidate) => isKnown(candidate) && !candidate.found.isSymptom);
    const standsOver = below.filter((candidate) => !isKnown(candidate)).map(culpritOf);
    // Deeper beats shallower, unless it is a mere possibility under something better known.
    return surest(deeper) >= Math.min(surest(causes), CONFIDENCE.indexOf('likely'))
      ? deeper
      : [...causes.map((cause) => ({ ...withWordsFromBelow(cause, below, context), standsOver })), ...deeper];
  };

  function settle(visit: Visit): Candidate[] {
    const candidates = settled.get(visit) ?? choose(visit);
    settled.set(visit, candidates);
    return candidates;
  }

  return settle(root);
}

const isFromLog = (proof: Proof): boolean => proof !== undefined && 'log' in proof && proof.log !== undefined;
const restsOnState = ({ found }: Candidate): boolean =>
  found.evidence.some((proof) => proof && !isFromLog(proof));

/** Best first. Ties keep the order of the waits, in which platforms put the likelier first. */
export function ranked(candidates: Candidate[]): Candidate[] {
  const stands = notSupersededBy(candidates);
  const merit = (candidate: Candidate): number[] =>
    [
      isAnswer(candidate),
      stands(candidate),
      sureness(candidate),
      isKnown(candidate),
      // Of two guesses, the one that the evidence carries further.
      routeTo(candidate.step).filter(({ isGuess }) => !isGuess).length,
      candidate.step.depth,
      restsOnState(candidate),
    ].map(Number);
  return candidates
    .map((candidate) => ({ candidate, merit: merit(candidate) }))
    .sort((a, b) => b.merit.map((value, index) => value - (a.merit[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ candidate }) => candidate);
}

export const causeKey = (candidate: Candidate): string =>
  `${candidate.rule} ${candidate.found.sameAs ?? culpritOf(candidate).key}`;

/** One cause on many objects is one finding, in the place of its best instance. */
export function mergedByCause(candidates: Candidate[]): Candidate[] {
  return [...groupBy(candidates, causeKey).values()].flatMap((same) => {
    const [best, ...others] = uniqueBy(same, culpritOf);
    return best ? [{ ...best, others }] : [];
  });
}

export const isMute = (candidate: Candidate): boolean =>
  !isKnown(candidate) && candidate.found.confidence === 'possible';
