import { command } from '../../../diagnosis/command';
import { sentences, shortened } from '../../../diagnosis/prose';
import { defineRule, disruptive, readOnly } from '../../../diagnosis/rule';
import { RollingUpdate } from '../validation';

const MEANINGS: [reason: RegExp, meaning: string][] = [
  [
    /has not yet joined/,
    'The new instance was started and has not registered as a node. Its kops-configuration and kubelet journals say why.',
  ],
  [/DNS record/, 'dns-controller sets it once a control-plane node is up, so look at that node first.'],
  [/ pod "/, 'Every pod of a system-critical priority class must be ready.'],
  [
    /error listing nodes/,
    'The API server does not answer. That is expected only for the minutes in which a sole control-plane node is replaced.',
  ],
];

export default defineRule({
  id: 'kops/validation-failed',
  summary: 'A kops rolling update waits for a cluster that does not pass validation.',
  explains: [RollingUpdate],
  explain(_, __, { message, evidence }) {
    if (!message) return;
    return {
      title: `The kops rolling update is held, because the cluster fails validation: ${shortened(message, 140)}`,
      explanation: sentences(
        `kops validates the cluster before and after each instance, and finds that ${shortened(message, 400)}.`,
        MEANINGS.find(([pattern]) => pattern.test(message))?.[1],
      ),
      confidence: 'confirmed',
      evidence,
      isSymptom: true,
      remedies: [
        readOnly('See what fails now.', command`kops validate cluster`),
        disruptive('--cloudonly goes on without validating or draining. It can take the whole cluster down.'),
      ],
    };
  },
});
