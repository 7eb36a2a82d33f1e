import type { Context } from '../../../diagnosis/context';
import { tellsOfTrouble } from '../../../diagnosis/signals/signal';
import type { Resource } from '../../../graph/resource';
import { MINUTE } from '../../../model/duration';
import { Event, Node, Pod } from '../../../model/kinds';
import { isCordoned, isNotReady } from '../../kubernetes/nodes';
import { failingContainer } from '../../kubernetes/pods';
import { allNodeErrors } from '../node-errors';
import { failingOperators } from '../operator-errors';
import { strayError } from '../pasted';
import { isPaused, isPoolDegraded, poolsInOrder, isPoolPending } from '../pools';
import { manifestWaits } from '../waits/release';
import { strayErrorWaits } from '../waits/strays';
import { isAiling } from '../waits/workloads';
import { isVersionFailing } from './holders';
import { releaseIn, ageInTable } from './release';
import { degradedPoolGate } from './request';

/** Minutes for which a pasted upgrade counts as young: whatever it shows, with passing errors, and with none. */
const YOUNG = { anyway: 10, withErrors: 40, withoutErrors: 120 };

/** SINCE counts from the last change of availability. */
const hasJustGone = (operator: Resource): boolean =>
  operator.condition('Available')?.isFalse === true &&
  (ageInTable(operator) ?? Infinity) < YOUNG.anyway * MINUTE;

/** The machine-config daemon reboots a node only once it has drained and updated it. Only a table's ages are exact. */
const hasJustRebooted = ({ graph }: Context): boolean =>
  graph
    .all(Event)
    .some(
      (event) =>
        event.at('reason').text === 'Reboot' &&
        (event.at('ageSeconds').number ?? Infinity) < YOUNG.anyway * 60,
    );

const showsErrors = (context: Context): boolean =>
  context.signals.all().some(({ signal }) => tellsOfTrouble(signal)) ||
  context.graph.all(Pod).some(failingContainer) ||
  strayError(context)?.level === 'fatal';

/** Things that a healthy upgrade has too, for a while. */
const hasSuspects = (context: Context): boolean =>
  strayErrorWaits(context).length + failingOperators(context).length > 0 ||
  context.graph.all(Node).some((node) => isNotReady(node) || isCordoned(node)) ||
  context.graph.all(Pod).some((pod) => isAiling(pod, context)) ||
  poolsInOrder(context.graph).some(isPaused);

/** Whoever sends pieces is taken to be stuck, unless they show a young upgrade, or nothing but a healthy one's words. */
export function paceOfFragments(context: Context): 'stuck' | 'young' | 'untold' {
  const { graph } = context;
  const { subject, age: atLeast = 0, isUnable } = releaseIn(context);
  if (
    allNodeErrors(context).size > 0 ||
    poolsInOrder(graph).some(isPoolDegraded) ||
    degradedPoolGate(context)
  )
    return 'stuck';
  const hasGivenUp = isUnable || isVersionFailing(context) || manifestWaits(context).length > 0;
  if (!hasGivenUp && hasJustRebooted(context)) return 'young';
  const hasErrors = !failingOperators(context).every(hasJustGone) || showsErrors(context);
  const limit = hasGivenUp ? YOUNG.anyway : hasErrors ? YOUNG.withErrors : YOUNG.withoutErrors;
  const age = ageInTable(subject);
  if (age !== undefined) return age < limit * MINUTE ? 'young' : 'stuck';
  // The times in a saved object show that it is at least so old, and not that it is young.
  if (atLeast >= limit * MINUTE) return 'stuck';
  return hasGivenUp || hasErrors || hasSuspects(context) ? 'stuck' : 'untold';
}

/** The same for pools that are updating with no error in sight. Nothing, if something is amiss or they are late. */
export function paceOfWorkers(context: Context): 'young' | 'untold' | undefined {
  const { graph, isFragments } = context;
  const pools = poolsInOrder(graph);
  const isAmiss =
    pools.some((pool) => isPoolDegraded(pool) || isPaused(pool)) ||
    allNodeErrors(context).size + failingOperators(context).length > 0 ||
    showsErrors(context);
  if (!isFragments || isAmiss || !pools.some(isPoolPending)) return undefined;
  const sinceControlPlane = ageInTable(releaseIn(context).subject);
  if (sinceControlPlane !== undefined)
    return sinceControlPlane < YOUNG.withErrors * MINUTE ? 'young' : undefined;
  return hasSuspects(context) ? undefined : 'untold';
}
