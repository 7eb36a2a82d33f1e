import { inNamespace } from '../../../diagnosis/command';
import { quote, sentences, shortened } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { bundlePhrase, faultOf, isHelmBusy } from '../fleet';
import { harvesterIssue } from '../issues';
import { Bundle } from '../kinds';
import { knownRejection } from '../known-rejections';

export default defineRule({
  id: 'rancher/bundle-apply-rejected',
  summary: 'Fleet cannot apply a bundle, because Helm or the API server rejects it.',
  explains: [Bundle],
  supersedes: ['kubernetes/admission-denied', 'helm/upgrade-failed'],
  explain(bundle, context) {
    const fault = faultOf(bundle, context);
    if (fault?.state !== 'ErrApplied' || !fault.error || isHelmBusy(fault)) return;
    if (!context.hasLasted(fault.since, 5)) return;
    const bug = knownRejection(fault.message);
    return {
      title: `Fleet cannot apply ${bundlePhrase(bundle)}: ${shortened(fault.error, 130)}`,
      explanation: sentences(
        `The bundle stays in ErrApplied, because its Helm upgrade fails with ${quote(fault.error, 380)}.`,
        bug?.account ?? 'Whatever waits for this chart waits until that is repaired.',
      ),
      confidence: 'confirmed',
      evidence: fault.evidence,
      remedies: [
        readOnly(
          "Read the agent's log.",
          context.kubectl`-n cattle-fleet-local-system logs -l app=fleet-agent --tail=100`,
        ),
        ...(bug ? [bug.remedy] : []),
        safe(
          'Once the reason is gone, add one to spec.forceSyncGeneration, so that Fleet tries again.',
          context.kubectl`${inNamespace(bundle)} edit bundle ${bundle.name}`,
        ),
      ],
      isFinal: bug !== undefined,
      sameAs: bug?.account,
      links: bug ? [harvesterIssue(bug.issue)] : [],
    };
  },
});
