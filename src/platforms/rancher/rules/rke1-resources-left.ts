import { defineRule, disruptive, readOnly } from '../../../diagnosis/rule';
import { defineSignal } from '../../../diagnosis/signals/signal';
import { Deployment } from '../../../model/kinds';
import { refTo } from '../../../model/ref';

const rke1Refused = defineSignal({
  literal: 'does not support RKE1',
  pattern: /^(?!.*\becho\b).*Rancher v\S+ does not support RKE1/,
  about: () => refTo(Deployment, 'rancher', 'cattle-system'),
  role: 'step',
});

export default defineRule({
  id: 'rancher/rke1-resources-left',
  summary: 'Rancher v2.12 or later refuses to start or upgrade while RKE1 clusters or their templates exist.',
  explains: [Deployment],
  signals: [rke1Refused],
  supersedes: ['helm/upgrade-failed', 'kubernetes/crash-loop'],
  explain(rancher, context) {
    const refusal = context.signals.about(rancher, rke1Refused).find((hit) => context.isCurrent(hit));
    if (!refusal) return;
    return {
      title: 'The Rancher upgrade is refused, because RKE1 resources are left',
      explanation:
        'From v2.12, Rancher does not support RKE1. An unused node template or cluster template is enough to stop it.',
      confidence: 'confirmed',
      evidence: [refusal],
      remedies: [
        readOnly(
          'List them, beside any RKE1 cluster.',
          context.kubectl`get nodetemplates,clustertemplates -A`,
        ),
        disruptive('Move RKE1 clusters to RKE2 or K3s, delete their templates, and upgrade again.'),
      ],
    };
  },
});
