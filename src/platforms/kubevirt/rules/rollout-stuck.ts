import { inNamespace } from '../../../diagnosis/command';
import { quote, sentences, shortened } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { unrecovered } from '../../../diagnosis/signals/signal';
import { Pod } from '../../../model/kinds';
import { harvesterIssue } from '../../rancher/issues';
import { KubeVirt } from '../kinds';
import { operatorFails, rolloutDone, rolloutUnfinished } from '../signals';

export default defineRule({
  id: 'kubevirt/rollout-stuck',
  summary: 'virt-operator never finishes rolling out the new KubeVirt version.',
  explains: [KubeVirt],
  explain(kubevirt, context, step) {
    const available = kubevirt.condition('Available');
    const progressing = kubevirt.condition('Progressing');
    if (available?.isTrue && !progressing?.isTrue) return;
    if (!context.hasLasted((progressing ?? available)?.since, 15)) return;
    const stray = context.graph
      .all(Pod, kubevirt.namespace)
      .filter((pod) => pod.isWhole && pod.name.startsWith('virt-handler-'))
      .find((pod) => !pod.annotation('kubevirt.io/install-strategy-version').text);
    const { signals } = context;
    const said = unrecovered(signals.all(operatorFails, rolloutUnfinished), signals.all(rolloutDone)).filter(
      (hit) => context.isCurrent(hit),
    );
    if (!step.parent && step.until !== 'deployment' && !said.length) return;
    const awaited = said.find(({ captures }) => captures.pods);
    const failure = said.find(({ captures }) => captures.error);
    const error = failure?.captures.error;
    if (error && !stray) {
      return {
        title: `virt-operator cannot roll out the new KubeVirt version: ${shortened(error, 130)}`,
        explanation: `Each of its passes fails with ${quote(error)}, so KubeVirt stays in Deploying. Running VMs are not affected.`,
        confidence: 'likely',
        evidence: [failure, available, ...step.evidence],
        remedies: [
          readOnly(
            'Read the lines around it.',
            context.kubectl`logs ${inNamespace(kubevirt)} deploy/virt-operator --tail=100`,
          ),
        ],
      };
    }
    return {
      title: stray
        ? `The KubeVirt rollout waits for pod ${stray.name}, which virt-operator takes to be out of date`
        : 'The KubeVirt rollout does not reach the new version',
      explanation: sentences(
        'virt-operator reports the new version only when every virt-handler, virt-api and virt-controller pod is up to date.',
        available?.message && `KubeVirt says ${quote(available.message)}.`,
        `${stray ? 'This pod lacks' : 'Often one virt-handler pod lacks'} the kubevirt.io/install-strategy annotations and is never replaced, a known bug in upgrades from Harvester v1.7 to v1.8.`,
      ),
      confidence: stray ? 'confirmed' : awaited ? 'likely' : 'possible',
      evidence: [stray, awaited, available, ...step.evidence],
      culprit: stray && { on: stray, why: `${stray.title} lacks the annotations of the new version.` },
      remedies: [
        readOnly(
          'Compare the annotations of the pods.',
          context.kubectl`get pods ${inNamespace(kubevirt)} -l kubevirt.io=virt-handler -o yaml`,
        ),
        safe(
          'Delete the virt-handler pod that lacks them. Its VMs keep running.',
          context.kubectl`delete pod ${inNamespace(kubevirt)} ${stray?.name}`,
        ),
      ],
      links: [harvesterIssue(10447)],
    };
  },
});
