import type { Context, Proof } from '../../diagnosis/context';
import { quote } from '../../diagnosis/prose';
import type { Hit } from '../../diagnosis/signals/signal';
import type { Resource } from '../../graph/resource';
import { MINUTE } from '../../model/duration';
import { Node } from '../../model/kinds';
import { compareVersions } from '../../model/version';
import { kubeletVersion } from '../kubernetes/nodes';
import { Plan } from './kinds';
import { selectedNodes } from './plans';
import { controllerFails, controllerLacksAccess } from './signals';

interface Obstacle {
  /** To follow "because". */
  reason: string;
  proof: Proof;
  /** It may well be meant. */
  isIntended?: boolean;
}

/** The controller retries a failing plan within minutes at first, so a log that goes on without the error has recovered. */
function isOutlived({ log, firstAt, lastAt }: Hit, context: Context): boolean {
  const end = log && context.tail(log).findLast(({ time }) => time)?.time;
  if (!end || !firstAt || !lastAt) return false;
  return end - lastAt > Math.max(MINUTE, 2 * (lastAt - firstAt));
}

/** Why the controller starts no Job for a plan. */
export function obstacleTo(plan: Resource, context: Context): Obstacle | undefined {
  const [resolved, validated, complete] = ['LatestResolved', 'Validated', 'Complete'].map((type) =>
    plan.condition(type),
  );
  if (validated?.isFalse)
    return { reason: `it is not valid: ${quote(validated.message ?? validated.reason)}`, proof: validated };
  if (resolved && !resolved.isTrue) {
    return {
      reason: `its version cannot be resolved: ${quote(resolved.message ?? resolved.reason)}`,
      proof: resolved,
    };
  }
  const error = context.signals
    .about(plan, controllerFails, ...(resolved ? [] : [controllerLacksAccess]))
    .find((hit) => context.isCurrent(hit, 20) && !isOutlived(hit, context));
  if (error && !complete?.isTrue)
    return { reason: `the controller fails with ${quote(error.captures.error)}`, proof: error };
  if (complete?.message?.includes('not within configured window')) {
    return { reason: 'its maintenance window is closed', proof: complete, isIntended: true };
  }
  const concurrency = plan.at('spec.concurrency');
  if (concurrency.number === 0) return { reason: 'its concurrency is 0', proof: concurrency };
  const { graph } = context;
  const selector = plan.at('spec.nodeSelector');
  const nodes = graph.all(Node);
  const seesNodes =
    graph.isListed(Node) && nodes.some((node) => node.isWhole || node.column('LABELS').exists);
  if (selector.exists && seesNodes && !selectedNodes(graph, plan).length) {
    // A plan for agents selects nothing in a cluster of servers, beside a plan that does.
    const isAskedAbout =
      context.isFragments &&
      graph.all(Plan).every((other) => !selectedNodes(graph, other).length) &&
      nodes.some((node) => compareVersions(kubeletVersion(node).text, plan.at('spec.version').text) < 0);
    return { reason: 'its node selector matches no node', proof: selector, isIntended: !isAskedAbout };
  }
  return undefined;
}
