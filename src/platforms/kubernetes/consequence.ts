import { quote, sentences } from '../../diagnosis/prose';
import { type Step, stepOn } from '../../diagnosis/wait';
import { routeTo } from '../../diagnosis/walk';
import { APIService, Namespace, Node, Pod } from '../../model/kinds';
import { WEBHOOK_KINDS } from './webhooks';

// A cause deep in a chain has to say what it has to do with the upgrade.

/** The node whose drain this step holds up: 'node worker-3', or 'a node'. */
export function drainedNode(step: Step): string {
  for (let above: Step | undefined = step; above; above = above.parent) {
    if (above.on.is(Node) && above.until === 'drain' && above.on.isNamed) return `node ${above.on.name}`;
  }
  return 'a node';
}

/** The budget above this step or, where the input lacks it, the pod that it protects. */
const budgetAbove = (step: Step): Step | undefined =>
  routeTo(step)
    .slice(0, -1)
    .findLast(({ until }) => until === 'disruption');

/** Ends a title. */
export function soWhat(step: Step): string {
  const budget = budgetAbove(step);
  if (!budget) return '';
  return `, so a disruption budget ${budget.on.is(Pod) ? 'probably ' : ''}keeps ${drainedNode(step)} from draining`;
}

/** At most three sentences, from the cause up. */
export function consequence(step: Step): string {
  const budget = budgetAbove(step);
  const link = stepOn(step.parent, ...WEBHOOK_KINDS, APIService, Namespace);
  let parent = step.parent;
  while (parent?.on === step.on) parent = parent.parent;
  if (!budget) return sentences(parent?.why, link !== parent && link?.why);
  const evicted = stepOn(budget.parent, Pod)?.on;
  const replica = routeTo(step)[budget.depth + 1];
  const isLinked = link !== undefined && link.depth > budget.depth;
  const bridge = isLinked ? link : parent && parent.depth > budget.depth + 1 ? parent : undefined;
  return sentences(
    bridge?.why,
    !isLinked &&
      replica?.on.is(Pod) &&
      replica.on !== step.on &&
      !bridge?.why.includes(replica.on.title) &&
      `${replica.why.slice(0, -1)}${replica.message ? ` (${quote(replica.message, 140)})` : ''}.`,
    budget.on.is(Pod)
      ? `That is probably why ${budget.on.phrase} cannot be evicted from ${drainedNode(step)}: a disruption budget (PDB) protects it while replicas are missing, though the input does not hold the budget.`
      : `That leaves ${budget.on.phrase} short of healthy pods, so ${evicted?.phrase ?? 'a pod'} cannot be evicted from ${drainedNode(step)}.`,
  );
}
