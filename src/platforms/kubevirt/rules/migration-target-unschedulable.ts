import { inNamespace } from '../../../diagnosis/command';
import { quote, sentences } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { attemptsOf, EVICTION_RULES, mustMove, stopInstance, vmPhrase } from '../instances';
import { Instance } from '../kinds';
import { targetUnschedulable } from '../signals';

export default defineRule({
  id: 'kubevirt/migration-target-unschedulable',
  summary: 'A VM could migrate, but no other node or quota has room for its target pod.',
  explains: [Instance],
  supersedes: [...EVICTION_RULES, 'kubevirt/migration-keeps-failing', 'kubernetes/pod-unschedulable'],
  explain(instance, context, step) {
    if (!mustMove(step)) return;
    const { graph, kubectl } = context;
    const attempts = attemptsOf(graph, instance).slice(0, 1);
    const unscheduled = attempts
      .flatMap((attempt) => graph.from(attempt, 'targets'))
      .map((pod) => pod.condition('PodScheduled'))
      .find((condition) => condition?.isFalse);
    const quota = attempts
      .map((attempt) => attempt.condition('migrationRejectedByResourceQuota'))
      .find((found) => found?.isTrue);
    const said = context.signals.about(instance, targetUnschedulable).find((hit) => context.isCurrent(hit));
    if (!unscheduled && !quota && !said) return;
    return {
      title: `The migration of ${vmPhrase(instance)} cannot start because ${quota ? 'a resource quota refuses its target pod' : 'its target pod is unschedulable'}`,
      explanation: sentences(
        'A live migration needs a second virt-launcher pod, as large as the first, on another node.',
        unscheduled?.message && `The scheduler says ${quote(unscheduled.message)}.`,
        !unscheduled &&
          !quota &&
          'No node can take it, usually for lack of memory, or because of an affinity or CPU model.',
        'KubeVirt tries again and again, and the drain waits for the VM to leave.',
      ),
      confidence: 'confirmed',
      evidence: [unscheduled?.field.key('message'), quota, said, ...(step.parent?.evidence ?? [])],
      remedies: [
        readOnly(
          'Read why the target pod has no node.',
          kubectl`get events ${inNamespace(instance)} --field-selector reason=FailedScheduling`,
        ),
        safe(
          quota
            ? "Raise the namespace's resource quota by the size of the VM."
            : 'Add capacity, or relax the affinity of the VM.',
        ),
        stopInstance(instance, 'Or stop this VM, or others to make room.'),
      ],
    };
  },
});
