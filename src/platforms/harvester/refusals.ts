import type { Context } from '../../diagnosis/context';
import type { Hit } from '../../diagnosis/signals/signal';
import type { Wait } from '../../diagnosis/wait';
import { Node } from '../../model/kinds';
import { type Ref, refTo } from '../../model/ref';
import { Cluster, Machine } from '../capi/kinds';
import { isNotReady } from '../kubernetes/nodes';
import { Volume } from '../longhorn/kinds';
import { isUnhealthy, untilHealthy } from '../longhorn/volumes';
import { LOCAL_NAMESPACE, ManagedChart } from '../rancher/kinds';
import { upgradeRefused } from './signals';

/** A refused Upgrade is never stored, so only the webhook's answer shows that someone tried. */
export const refusalIn = (context: Context): Hit | undefined =>
  context.signals
    .all(upgradeRefused)
    .find((hit) => (hit.from === 'log' ? context.isCurrent(hit, 60) : context.isFragments));

/** The objects that a refusal is about, where the input can say more of them. */
export function refusalWaits(refusal: Hit, { graph }: Context): Wait[] {
  const text = refusal.captures.refusal ?? '';
  const wait = (ref: Ref, until: string, goal: string): Wait[] => {
    const on = graph.mention(ref);
    return [
      { on, until, why: `${on.title} must be ${goal} before the upgrade may start.`, evidence: [refusal] },
    ];
  };
  const chart = /^managed chart (\S+)/.exec(text)?.[1];
  const machine = /^machine fleet-local\/(\S+)/.exec(text)?.[1];
  const node = graph.get(Node, /^node (\S+) is not ready/.exec(text)?.[1]);
  if (chart) return wait(refTo(ManagedChart, chart, LOCAL_NAMESPACE), 'ready', 'ready');
  if (machine) return wait(refTo(Machine, machine, LOCAL_NAMESPACE), 'running', 'running');
  if (node && isNotReady(node)) return wait(node.ref, 'ready', 'ready');
  if (text.startsWith('cluster '))
    return wait(refTo(Cluster, 'local', LOCAL_NAMESPACE), 'provisioning', 'provisioned');
  if (!text.includes('degraded volumes')) return [];
  return graph
    .all(Volume)
    .filter(isUnhealthy)
    .map(untilHealthy)
    .map((each) => ({ ...each, evidence: [...each.evidence, refusal] }));
}
