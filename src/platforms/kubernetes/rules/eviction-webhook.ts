import { sentences } from '../../../diagnosis/prose';
import { defineRule, disruptive, readOnly } from '../../../diagnosis/rule';
import { typeNameOf } from '../../../diagnosis/unexplained';
import { drainedNode } from '../consequence';
import { decideEviction } from '../eviction';
import { backendOfWebhook, evictionWebhooks, WEBHOOK_KINDS } from '../webhooks';

export default defineRule({
  id: 'kubernetes/eviction-webhook',
  summary:
    'The last pods on a draining node need an admission webhook’s consent to leave, and the drain’s own error is not in the input.',
  explains: WEBHOOK_KINDS,
  explain(configuration, context, step) {
    const pod = step.parent?.until === 'eviction' && !step.message ? step.parent.on : undefined;
    const webhook =
      pod && evictionWebhooks(pod, context.graph).find(({ resource }) => resource === configuration);
    if (!pod || !webhook) return undefined;
    const backend = backendOfWebhook(webhook, context);
    const isDown = backend?.isServing === false;
    const isOnlyObstacle = decideEviction(pod, context.graph).outcome === 'allowed';
    return {
      title: `Admission webhook ${webhook.at('name').text} ${isDown ? 'has no backend, and so blocks' : 'probably denies'} the eviction of ${pod.phrase}`,
      explanation: sentences(
        `It intercepts pods/eviction and fails closed, and the pod is among the last on ${drainedNode(step)}.`,
        isDown && backend.finding,
        isOnlyObstacle && 'No disruption budget holds the pod.',
        'The output of the drain would confirm it.',
      ),
      confidence: isDown || isOnlyObstacle ? 'likely' : 'possible',
      evidence: [webhook.at('name'), webhook.at('rules'), ...(isDown ? backend.evidence : [])],
      remedies: [
        readOnly(
          'Read its configuration.',
          context.kubectl`get ${typeNameOf(configuration)} ${configuration.name} -o yaml`,
        ),
        disruptive(
          'Ask its owner why it holds the pod. Deleting the pod bypasses it, and whatever it protects.',
        ),
      ],
      sameAs: webhook.at('name').text,
    };
  },
});
