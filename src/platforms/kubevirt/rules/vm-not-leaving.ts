import { defineRule, readOnly } from '../../../diagnosis/rule';
import { stepOn } from '../../../diagnosis/wait';
import { Node, Pod } from '../../../model/kinds';
import { EVICTION_RULES, nodeOfInstance, openMoveOf, stopInstance, vmPhrase } from '../instances';
import { Instance } from '../kinds';

export default defineRule({
  id: 'kubevirt/vm-not-leaving',
  summary: 'A VM neither migrates off its node nor stops, and the input does not show why.',
  explains: [Instance],
  supersedes: EVICTION_RULES,
  explain(instance, { graph, kubectl }, step) {
    if (step.until !== 'migration') return;
    const drained = stepOn(step, Node)?.on;
    const node = nodeOfInstance(instance).text ?? (drained?.isNamed ? drained.name : undefined);
    const command = kubectl`get vmi,vmim -A -o wide`;
    const move = openMoveOf(graph, instance);
    const reasons = !move
      ? 'In order, the usual reasons are a VM that is not live-migratable (a host device, container disk, CD-ROM or node selector), no other node with room for it, and a migration that keeps failing.'
      : `A migration has begun and not ended, which is normal for a few minutes. After that, ${/Pending|Scheduling/.test(move.text ?? '') ? 'usually no other node has room for its target pod' : 'usually the guest changes its memory too fast, or a volume does not attach on the target'}.`;
    return {
      title: `${vmPhrase(instance).replace(/^a/, 'A')} ${move ? 'has not finished migrating' : 'does not live-migrate'} off ${node ? `node ${node}` : 'the node that is being drained'}`,
      explanation: `The drain waits, with no time limit, until every VM has migrated or shut down. ${stepOn(step, Pod) ? "Until then KubeVirt's PodDisruptionBudget or webhook refuses to evict its pod: do not delete either. " : ''}${step.message ? `${step.message} ` : ''}${
        instance.isCollected
          ? ''
          : 'The input does not hold this VM; a support bundle leaves out most user namespaces. '
      }${reasons}`,
      confidence: 'possible',
      evidence: [move, ...step.evidence, ...(step.parent?.evidence ?? [])],
      remedies: [
        readOnly('The LIVE-MIGRATABLE column and the phase of each migration tell these apart.', command),
        stopInstance(instance, 'Stopping the VM lets the drain go on.'),
      ],
      ask: [{ what: 'The VMs and their migrations', why: 'They show which VM is left, and why.', command }],
      isSymptom: true,
      sameAs: node ?? 'any',
    };
  },
});
