import { inNamespace } from '../../../diagnosis/command';
import { counted, quote, sentences } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { type Hit, unrecovered } from '../../../diagnosis/signals/signal';
import { DAY } from '../../../model/duration';
import {
  attemptsOf,
  createdAt,
  EVICTION_RULES,
  mustMove,
  phaseOf,
  stopInstance,
  vmPhrase,
} from '../instances';
import { Instance } from '../kinds';
import { migrated, migrationFails } from '../signals';

/** A row of events has an age and no time. */
const printedAge = ({ field }: Hit): number => field?.resource.at('ageSeconds').number ?? NaN;

export default defineRule({
  id: 'kubevirt/migration-keeps-failing',
  summary: 'Every attempt to live-migrate a VM off its node fails.',
  explains: [Instance],
  supersedes: EVICTION_RULES,
  explain(instance, context, step) {
    if (!mustMove(step)) return;
    const failed = attemptsOf(context.graph, instance).filter(
      (attempt) => phaseOf(attempt).text === 'Failed' && (context.age(createdAt(attempt)) ?? 0) < DAY,
    );
    const arrivals = context.signals.about(instance, migrated);
    const said = unrecovered(context.signals.about(instance, migrationFails), arrivals).filter(
      (hit) =>
        context.isCurrent(hit, 60) && !arrivals.some((arrival) => printedAge(arrival) <= printedAge(hit)),
    );
    if (failed.length < 2 && !(said.length && (failed.length || !instance.isWhole))) return;
    const text = said[0]?.text ?? '';
    const words = /\breason"?[:=]"([^"]+)/.exec(text)?.[1] ?? /"msg":"([^"]+)/.exec(text)?.[1] ?? text;
    // One failure is logged in several words, and on both nodes.
    const isRepeated = failed.length > 1 || said.some(({ count }) => count > 2);
    const isTooSlow = /stuck for|not completed after/.test(text);
    return {
      title: `The live migration of ${vmPhrase(instance)} ${isRepeated ? 'keeps failing' : 'failed'}`,
      explanation: sentences(
        failed.length > 1 && `${counted(failed.length, 'attempt')} failed in a row.`,
        words && `KubeVirt says ${quote(words)}.`,
        (isTooSlow || !words) && 'Usually the guest changes its memory faster than the link can copy it.',
        'The node cannot be drained until the VM has left it.',
      ),
      confidence: failed.length > 1 ? 'confirmed' : 'likely',
      evidence: [...said.slice(0, 2), ...failed.slice(0, 3).map(phaseOf), ...(step.parent?.evidence ?? [])],
      remedies: [
        readOnly('Read why each attempt ended.', context.kubectl`describe vmim ${inNamespace(instance)}`),
        safe('If the copy is too slow, allow auto-converge or more bandwidth in the migration settings.'),
        stopInstance(instance, 'Or stop the VM, and start it again when the node is upgraded.'),
      ],
    };
  },
});
