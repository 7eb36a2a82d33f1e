import { listed, sentences } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { Job, Pod } from '../../../model/kinds';
import { isReady } from '../../kubernetes/pods';
import { harvesterIssue } from '../../rancher/issues';
import { Plan } from '../kinds';
import { obstacleTo } from '../obstacles';
import { applyingOf, nodeOfHost, openWorkOf, pendingNodes } from '../plans';
import { lastProgressOf } from '../upgrade';

export default defineRule({
  id: 'suc/job-not-recreated',
  summary: 'A node has its turn in a plan, but system-upgrade-controller runs no job for it.',
  explains: [Plan],
  explain(plan, context) {
    const { graph, kubectl } = context;
    if (openWorkOf(graph, plan).length || obstacleTo(plan, context)) return;
    if (!context.hasLasted(lastProgressOf(graph, plan), 30)) return;
    const pending = pendingNodes(graph, plan);
    const hosts = applyingOf(plan).filter((host) => {
      const node = nodeOfHost(graph, host.text);
      return !node?.isWhole || pending.includes(node);
    });
    const controllers = graph.all(Pod).filter(({ name }) => name.startsWith('system-upgrade-controller-'));
    const stopped = controllers.some(isReady) ? undefined : controllers[0];
    if (!hosts.length && !(stopped && pending.length)) return;
    const names = listed(
      hosts.length ? hosts.flatMap(({ text }) => text ?? []) : pending.map(({ name }) => name),
    );
    const isAbsent = graph.isListed(Job, plan.namespace);
    const namespace = plan.namespace ?? 'cattle-system';
    return {
      title: `${plan.isNamed ? `Plan ${plan.name}` : 'A plan'} waits for node ${names}, but system-upgrade-controller ${stopped ? 'is not running' : isAbsent ? 'has no job for it' : 'shows no job for it'}`,
      explanation: sentences(
        `The node is still to be upgraded, and ${isAbsent ? 'no job exists for it' : 'the input has no job for it'}.`,
        stopped
          ? `${stopped.title} must create one.`
          : 'The controller can lose a job and never create it again, a known bug that is seen with Harvester v1.7 and has no known fix.',
      ),
      confidence: isAbsent ? 'confirmed' : 'possible',
      evidence: [...hosts, stopped, plan.condition('Complete')],
      remedies: [
        readOnly(
          'Confirm that there is no job.',
          kubectl`-n ${namespace} get jobs -l upgrade.cattle.io/plan=${plan.name}`,
        ),
        safe(
          'Restart the controller.',
          kubectl`-n ${namespace} rollout restart deploy/system-upgrade-controller`,
        ),
      ],
      links: [harvesterIssue(9880)],
    };
  },
});
