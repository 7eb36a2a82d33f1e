import { quote } from '../../../diagnosis/prose';
import { defineRule, readOnly } from '../../../diagnosis/rule';
import { stepOn } from '../../../diagnosis/wait';
import { Job, Pod } from '../../../model/kinds';
import { ControlPlane } from '../kinds';
import { askForPlanner, clusterPhrase, isIdle, plannerWord } from '../planner';

const MEANINGS: [RegExp, string][] = [
  [
    /rke\.cattle\.io\/cluster-state/,
    "The cluster's state Secret still has type Opaque, and should have been converted.",
  ],
  [/releaseData nil|KDM release data/, 'Rancher has no metadata (KDM) for that Kubernetes version.'],
  [
    /no etcd machines exist/,
    'Every etcd machine was replaced, so only a snapshot restore brings the cluster back.',
  ],
  [
    /in infrastructure provider/,
    "The node driver fails, and the log of the machine's provisioning job says why.",
  ],
];

export default defineRule({
  id: 'rancher/planner-waiting',
  summary: "Rancher's planner stops before any machine, for a reason that it states or that the input lacks.",
  explains: [ControlPlane],
  explain(controlPlane, context, step) {
    if (step.until !== 'planner') return;
    const word = plannerWord(controlPlane, context);
    const ask = askForPlanner(controlPlane, context);
    const remedies = [
      readOnly(
        "Read the planner's message in the Ready condition, and each machine's Reconciled condition.",
        ask.command,
      ),
    ];
    if (word) {
      const meaning = MEANINGS.find(([pattern]) => pattern.test(word.message))?.[1];
      return {
        title: `Rancher's planner does not go on with ${clusterPhrase(controlPlane)}: ${quote(word.message, 110)}`,
        explanation: `The planner says ${quote(word.message)}. ${meaning ?? 'It has no time limit, and upgrades no further node until that is resolved.'}`,
        confidence: meaning ? 'confirmed' : 'likely',
        evidence: word.evidence,
        remedies,
        isSymptom: !meaning,
      };
    }
    if (isIdle(context.graph, controlPlane)) {
      return {
        title: `Rancher's planner sees nothing to do on ${clusterPhrase(controlPlane)}, though nodes are left to upgrade`,
        explanation:
          'The RKEControlPlane is Ready, so no drain will begin. Either the new version never reached its spec, or every kubelet already runs it after an earlier attempt, so that Rancher calls no drain hook for the remaining nodes.',
        confidence: 'possible',
        evidence: [
          controlPlane.condition('Ready'),
          controlPlane.at('spec.kubernetesVersion'),
          ...(step.parent?.evidence ?? []),
        ],
        remedies: [readOnly("Compare spec.kubernetesVersion with each machine's version.", ask.command)],
        isSymptom: true,
      };
    }
    return {
      title: stepOn(step, Job, Pod)
        ? `Rancher's planner does not upgrade RKE2 on ${clusterPhrase(controlPlane)}, which the node's job waits for`
        : `Rancher's planner has not begun to drain the next node of ${clusterPhrase(controlPlane)}`,
      explanation:
        "The nodes are now Rancher's to upgrade, and the input lacks the RKEControlPlane message that says what its planner waits for. In order, the usual reasons are the system-upgrade-controller chart gate (only when crossing Kubernetes 1.25), one sick machine that holds the only slot (expired probe certificates, a ghost Machine, a leftover drain hook, an agent that does not apply its plan), and a paused cluster. Do not delete the upgrade, reboot or uncordon on a guess.",
      confidence: 'possible',
      evidence: [...step.evidence, ...(step.parent?.evidence ?? [])],
      remedies,
      ask: [ask],
      isSymptom: true,
    };
  },
});
