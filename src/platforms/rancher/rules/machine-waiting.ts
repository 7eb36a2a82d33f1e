import { listed, quote, shortened } from '../../../diagnosis/prose';
import { defineRule, readOnly } from '../../../diagnosis/rule';
import { command } from '../../../diagnosis/command';
import { Machine } from '../../capi/kinds';
import { failingProbes, machinePhrase } from '../machines';

const journal = readOnly(
  "On the node, read the agent's and the server's journal.",
  command`journalctl -u rancher-system-agent -u rke2-server -u rke2-agent -u k3s -n 300 --no-pager`,
);

export default defineRule({
  id: 'rancher/machine-waiting',
  summary: "Rancher's planner waits for one machine: its probes, its cluster agent, or its turn.",
  explains: [Machine],
  explain(machine, context, step) {
    if (step.until !== 'reconciliation') return;
    const { kubectl } = context;
    const who = machinePhrase(machine);
    const probes = failingProbes(machine, context, step);
    const common = { evidence: step.evidence, isSymptom: true };
    if (/Node condition Ready is (?:Unknown|False)/.test(step.message ?? '')) {
      return {
        ...common,
        title: `The kubelet of ${who} is not ready, so Rancher does not go on`,
        explanation: `The planner says ${quote(step.message)}. Failing probes follow from that. Usually the host is down, RKE2 or K3s does not start there, or its address changed in a reboot, which breaks etcd.`,
        confidence: 'likely',
        remedies: [journal],
      };
    }
    if (probes.length) {
      const first =
        ['kubelet', 'etcd', 'kube-apiserver'].find((probe) => probes.includes(probe)) ?? probes[0];
      return {
        ...common,
        title: `The health probes of ${listed(probes, 5)} do not pass on ${who}`,
        explanation: `After it applies a plan, Rancher waits for the node's own health probes, and upgrades no other node meanwhile. Start with ${first}, which is not running or not healthy there${probes.length > 1 ? ': the others usually fail because of it' : ''}.`,
        confidence: 'likely',
        remedies: [journal],
        sameAs: probes.join(),
      };
    }
    if (/cluster agent to connect/i.test(step.message ?? '')) {
      return {
        ...common,
        title: `Rancher waits for the cluster agent to connect before it goes on with ${who}`,
        explanation:
          'The tunnel from cattle-cluster-agent in the downstream cluster to Rancher is down. Usually its pod does not run, cannot resolve or reach the Rancher URL, or does not trust its certificate.',
        confidence: 'likely',
        remedies: [
          readOnly(
            "In the downstream cluster, read the agent's log.",
            kubectl`-n cattle-system logs -l app=cattle-cluster-agent --tail=100`,
          ),
        ],
      };
    }
    if (/uncordon/i.test(step.message ?? '')) {
      return {
        ...common,
        title: `Rancher does not finish uncordoning ${who}`,
        explanation:
          'The node is drained and upgraded, and the planner waits for its post-drain hook to be answered and for the uncordon. On Harvester that is normal until the node has rebooted into the new OS. Otherwise the hook is left over from an earlier attempt, or Rancher cannot reach the cluster to uncordon it.',
        confidence: 'likely',
        remedies: [
          readOnly(
            "The plan Secret's annotations show which step is open.",
            kubectl`-n ${machine.namespace} get secret ${`${machine.name}-machine-plan`} -o jsonpath='{.metadata.annotations}'`,
          ),
        ],
      };
    }
    const list = kubectl`-n ${machine.namespace ?? 'fleet-default'} get machines.cluster.x-k8s.io -o yaml`;
    return {
      ...common,
      title: `Rancher's planner does not finish with ${who}`,
      explanation: `${step.message ? `The planner says ${quote(step.message)}.` : 'The planner names it and gives no detail, so it may only be queued.'} One sick machine holds the only slot of its tier. In order, the usual reasons are a failing probe (expired certificates), a ghost Machine without a node, an unanswered drain hook, and an agent that does not apply its plan.`,
      confidence: 'possible',
      remedies: [readOnly("Each machine's phase and Reconciled condition tell these apart.", list), journal],
      sameAs: step.message ?? 'queued',
      titleForMany: (count) =>
        `Rancher's planner does not finish with ${count} machines: ${shortened(step.parent?.why.replace(/^.*\(s\) |”\.$/g, '') ?? who, 120)}`,
      ask: machine.isWhole
        ? []
        : [{ what: 'The Machines', why: 'They say which one holds the slot, and why.', command: list }],
    };
  },
});
