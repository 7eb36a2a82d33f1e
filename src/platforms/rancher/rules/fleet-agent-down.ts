import { quote, sentences } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import { agentPods, bundlePhrase, faultOf, hasNoAgent } from '../fleet';
import { harvesterIssue } from '../issues';
import { Bundle } from '../kinds';
import { agentCannotRegister } from '../signals';

export default defineRule({
  id: 'rancher/fleet-agent-down',
  summary: 'fleet-agent does not run or cannot register, so bundles are never applied.',
  explains: [Bundle],
  explain(bundle, context) {
    const { graph, kubectl } = context;
    const fault = faultOf(bundle, context);
    // The agent in cattle-fleet-system serves an external Rancher.
    const error = context.signals
      .all(agentCannotRegister)
      .find((hit) => context.isCurrent(hit) && hit.resource?.namespace !== 'cattle-fleet-system');
    if (
      fault
        ? fault.state !== 'WaitApplied' || !context.hasLasted(fault.since, 10)
        : !error || bundle.isCollected
    )
      return;
    const isMissing = /\/fleet-agent missing/.test(fault?.message ?? '');
    const isAbsent = hasNoAgent(graph);
    const lacksAddress = /IP SANs/.test(error?.text ?? '');
    const state = error ? 'cannot register' : isAbsent || isMissing ? 'is not running' : 'does not act';
    return {
      title: `fleet-agent ${state}, so ${bundle.isNamed && !isMissing ? `${bundlePhrase(bundle)} is never` : 'no bundle is'} applied`,
      explanation: sentences(
        'Charts stay in WaitApplied until fleet-agent deploys them.',
        error && `The agent logs ${quote(error.captures.error)}.`,
        lacksAddress &&
          'A custom certificate lacks the IP address in server-url, a known bug in Harvester v1.2.0 that is fixed in v1.2.1.',
        !error &&
          (isMissing
            ? "Fleet reports that the agent's own workload is missing."
            : isAbsent
              ? 'cattle-fleet-local-system has no agent pod.'
              : 'Usually it is crashing, or cannot reach or trust the server that it registers with.'),
      ),
      confidence: error || isAbsent ? 'confirmed' : 'likely',
      evidence: [error, ...(fault?.evidence ?? []), ...agentPods(graph)],
      remedies: [
        readOnly(
          "Read the agent's log.",
          kubectl`-n cattle-fleet-local-system logs -l app=fleet-agent --tail=100`,
        ),
        lacksAddress
          ? safe("Point Rancher's server-url setting at a name that the certificate covers.")
          : safe(
              'Add one to spec.redeployAgentGeneration, so that Fleet deploys the agent again.',
              kubectl`-n fleet-local edit clusters.fleet.cattle.io local`,
            ),
      ],
      sameAs: 'agent',
      isFinal: error !== undefined,
      links: lacksAddress ? [harvesterIssue(4519)] : [],
    };
  },
});
