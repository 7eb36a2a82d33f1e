import { platforms, rules } from '../../platforms';
import { compareNames } from './sorting';

interface RuleEntry {
  id: string;
  summary: string;
  /** The kinds that it is asked about. Empty means all. */
  kinds: string[];
}

interface RuleList {
  rules: RuleEntry[];
  checks: { id: string; title: string }[];
}

const byId = (a: { id: string }, b: { id: string }): number => compareNames(a.id, b.id);

/** Every cause and readiness check that Holdup knows, from their own definitions. */
export const catalogue = (): RuleList => ({
  rules: rules
    .map(({ id, summary, explains = [] }) => ({
      id,
      summary,
      kinds: [...new Set(explains.map(({ kind }) => kind))],
    }))
    .sort(byId),
  checks: platforms
    .flatMap(({ readiness = [] }) => readiness.map(({ id, title }) => ({ id, title })))
    .sort(byId),
});
