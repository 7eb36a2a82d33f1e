import { command } from '../../../diagnosis/command';
import { sentences } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { Lease } from '../../../model/kinds';
import { consequence, soWhat } from '../consequence';

export default defineRule({
  id: 'kubernetes/controller-absent',
  summary: 'No scheduler or controller manager is at work: its pod is gone, or its leader lease has lapsed.',
  explains: [Lease],
  explain({ name }, _, step) {
    if (step.until !== 'leader') return undefined;
    return {
      title: `${name} is not running${soWhat(step)}`,
      explanation: sentences(step.why, consequence(step)),
      confidence: 'likely',
      evidence: step.evidence,
      remedies: [
        readOnly('On a control-plane host, look for its container.', command`crictl ps -a --name ${name}`),
        safe('Restore its manifest in /etc/kubernetes/manifests, or what stops it from taking its lease.'),
      ],
    };
  },
});
