import type { Resource } from '../graph/resource';
import type { Kind } from '../model/ref';
import type { Confidence, Remedy } from '../model/report';
import type { Command } from './command';
import type { Context, Proof } from './context';
import type { Signal } from './signals/signal';
import type { Question, Step } from './wait';

export interface Advice extends Remedy {
  command?: Command;
}

const advice =
  (risk: Remedy['risk']) =>
  (text: string, command?: Command): Advice => ({ risk, text, ...(command ? { command } : {}) });

export const readOnly = advice('read-only');
/** Reversible, and restarts no workload by itself. */
export const safe = advice('safe');
export const disruptive = advice('disruptive');

export interface Explanation {
  /** One line that names the culprit, with no full stop. */
  title: string;
  /** Two to four plain sentences. */
  explanation: string;
  confidence: Confidence;
  /** Decisive lines first. A finding without any is dropped. */
  evidence: Proof[];
  remedies: Advice[];
  /** The culprit, if it is not the object that was asked about. It is added to the chain. */
  culprit?: { on: Resource; why: string };
  /** Findings of one rule with the same key are one cause on many objects. */
  sameAs?: string;
  /** The title when they are: `(count) => `${count} nodes ...``. */
  titleForMany?(count: number): string;
  /** Waiting cannot help, so a confirmed finding on the path makes the upgrade this, however young it is. */
  makesUpgrade?: 'stuck' | 'failed';
  /** True of the object, yet only a link: whatever the walk finds below it is the cause, known or not. */
  isSymptom?: boolean;
  /** It failed by waiting, so its chain runs on to what it waited for, even if no rule explains that. */
  isWaiting?: boolean;
  /** The root cause, whatever the walk finds below it. */
  isFinal?: boolean;
  /** What would settle the question. */
  ask?: Question[];
  links?: string[];
}

/** One cause. Every file in a platform's `rules/` folder is one, as its default export. */
export interface Rule {
  /** '<platform folder>/<file name>'. Programs rely on it, so it never changes. */
  id: string;
  /** For the catalogue: the cause in one sentence. */
  summary: string;
  /** It is asked about objects of these kinds that a walk reached, collected or not. Left out, about all. */
  explains?: Kind[];
  /** Signals that only this rule uses. Shared ones are in the platform's `signals`. */
  signals?: Signal[];
  /** Ids of less exact rules. Their findings are dropped on the same chain, and ranked lower elsewhere. */
  supersedes?: string[];
  explain(subject: Resource, context: Context, step: Step): Explanation | undefined;
}

/** Gives the definition its type. */
export const defineRule = (rule: Rule): Rule => rule;

/** What a platform knows about a cause that another platform's rule finds. */
export interface Amendment {
  rule: string;
  /** The cause in the platform's own words, asked for where the rule itself finds nothing. */
  find?(subject: Resource, context: Context, step: Step): Explanation | undefined;
  amend(found: Explanation, subject: Resource, context: Context, step: Step): Explanation | undefined;
}
