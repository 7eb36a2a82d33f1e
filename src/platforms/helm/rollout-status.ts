import type { Context } from '../../diagnosis/context';
import type { FoundUpgrade } from '../../diagnosis/platform';
import { linesAfter } from '../../diagnosis/signals/following-lines';
import { defineSignal } from '../../diagnosis/signals/signal';
import { Deployment } from '../../model/kinds';
import { refTo } from '../../model/ref';

export const rolloutAwaited = defineSignal({
  literal: 'Waiting for deployment ',
  pattern: /Waiting for deployment "(?<name>[\w.-]+)" rollout to finish/,
});

/** Without --wait Helm reports success at once, and it is the `kubectl rollout status` after it that fails. */
export function failedRolloutChecks(context: Context): FoundUpgrade[] {
  const { graph, signals } = context;
  const [hit] = signals
    .all(rolloutAwaited)
    .filter((found) => found.log?.command?.includes('rollout status') && context.isCurrent(found));
  const error = hit && linesAfter(hit, context, 1).find(({ text }) => text.startsWith('error: '));
  if (!error) return [];
  const namespace = /(?:-n|--namespace)[ =]([\w-]+)/.exec(hit.log?.command ?? '')?.[1];
  const on = graph.mention(refTo(Deployment, hit.captures.name, namespace));
  const [paused, progressing] = [on.at('spec.paused'), on.condition('Progressing')];
  const pause = paused.isTrue ? paused : progressing?.reason === 'DeploymentPaused' ? progressing : undefined;
  const why = `${on.title} ${pause ? 'is paused, so it does not roll out' : 'does not finish its rollout'}.`;
  const evidence = [pause, hit, error];
  const waits = [{ on, until: 'ready', why, message: hit.text, evidence }];
  return [{ subject: on, status: 'stuck', summary: why, evidence, waits }];
}
