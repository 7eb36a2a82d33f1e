import type { Context } from '../../diagnosis/context';
import type { Hit } from '../../diagnosis/signals/signal';
import { apiDeprecated, deprecatedApiCounted } from './signals';

/** These watch every kind that exists, and follow by themselves. */
export const FOLLOWS_DISCOVERY =
  /generic-garbage-collector|namespace-controller|kube-controller-manager|resourcequota-controller|cluster-policy-controller/;

/** Calls to APIs that a release removes, from the server's warnings and its metrics. */
export function deprecatedCalls(context: Context): { api: string; release?: string; hit: Hit }[] {
  return context.signals
    .all(apiDeprecated, deprecatedApiCounted)
    .filter((hit) => !FOLLOWS_DISCOVERY.test(hit.resource?.name ?? ''))
    .filter((hit) => hit.log?.isLoose || context.isCurrent(hit, 60))
    .map((hit) => {
      const { group, version, kind, release } = hit.captures;
      return { api: `${group ? `${group}/` : ''}${version} ${kind}`, release, hit };
    });
}
