import { command } from '../../../diagnosis/command';
import { quote, sentences } from '../../../diagnosis/prose';
import { type Advice, defineRule, disruptive, readOnly, safe } from '../../../diagnosis/rule';
import { HelmRevision } from '../../../model/records';
import { HelmRelease } from '../../helm/kinds';
import { harvesterIssue } from '../issues';
import { App } from '../kinds';
import { systemChartFails } from '../signals';
import { appStateOf } from '../system-charts';

interface Reading {
  /** To follow the release's name. */
  is: string;
  account: string;
  remedy: Advice;
  issue: number;
}

export default defineRule({
  id: 'rancher/system-chart-pending',
  summary:
    'A chart that Rancher installs itself, such as fleet or rancher-webhook, never reaches its new version.',
  explains: [HelmRelease],
  supersedes: ['helm/release-pending', 'helm/upgrade-failed'],
  explain(release, context, step) {
    const { name, namespace } = release;
    const { graph, kubectl } = context;
    const failure = context.signals.about(release, systemChartFails).find((hit) => context.isCurrent(hit));
    // Every start of Rancher misses its charts once or twice, until it has read their index.
    if (step.until !== 'new-version' && (failure?.count ?? 0) < 2) return;
    const revisions = graph
      .all(HelmRevision)
      .filter(
        (row) => (row.at('release').text ?? name) === name || row.at('chart').text?.startsWith(`${name}-1`),
      )
      .toSorted((a, b) => (a.at('revision').number ?? 0) - (b.at('revision').number ?? 0));
    const last = revisions.at(-1);
    const app = graph.get(App, name, namespace);
    const state = last?.at('status.state') ?? (app && appStateOf(app));
    const good = revisions
      .findLast((row) => row.at('status.state').text === 'deployed')
      ?.at('revision').number;
    const error = failure?.captures.error;
    const isPending = /^pending|another operation/.test(state?.text ?? error ?? '');
    const isMissing = /no chart (?:version|name) found/.test(error ?? '');
    const isUntried =
      !isPending && (isMissing || (!error && last !== undefined && state?.text === 'deployed'));
    const pending: Reading = {
      is: isPending
        ? `is stuck in ${state?.text ?? 'a pending state'}`
        : 'is never deployed at its new version',
      account: isPending
        ? 'An interrupted Helm operation left the last revision pending, and Helm refuses every further one until it is rolled back. That is known from Harvester v1.3.2 to v1.7, and v1.8.0 rolls back once by itself.'
        : "Usually a Rancher restart left its last revision in pending-upgrade, which blocks every further attempt. Otherwise Rancher's chart index is stale and lacks that version (fixed in Harvester v1.8.1).",
      remedy: disruptive(
        'If it is pending, roll back to that revision.',
        command`helm rollback ${name} ${good ?? 'REVISION'} -n ${namespace}`,
      ),
      issue: 8309,
    };
    const untried: Reading = /-rc/.test(last?.at('chart').text ?? '')
      ? {
          is: 'stays at a release candidate',
          account:
            'No revision is pending. An upgrade that starts from a release candidate is not supported.',
          remedy: readOnly('Do not roll back. Ask vendor support how to leave the release candidate.'),
          issue: 9680,
        }
      : {
          is: `is not upgraded, ${isMissing ? 'because' : 'most likely because'} Rancher's chart index is stale`,
          account:
            'Rancher attempts no upgrade while its rancher-charts index lacks the new version, so a rollback does not help. This is fixed in Harvester v1.8.1.',
          remedy: readOnly(
            'See which commit the index was built from, and when.',
            kubectl`get clusterrepos.catalog.cattle.io rancher-charts -o yaml`,
          ),
          issue: 10720,
        };
    const { is, account, remedy, issue } = isUntried ? untried : pending;
    return {
      title: `Rancher's Helm release ${namespace}/${name} ${is}`,
      explanation: sentences(
        'Rancher upgrades this chart itself, so no Fleet bundle shows it, and the upgrade waits silently for it.',
        error && `Rancher cannot find or install the chart: ${quote(error)}.`,
        account,
      ),
      confidence: isPending || isMissing ? 'confirmed' : 'likely',
      evidence: [isPending ? state : undefined, failure, ...step.evidence, state],
      remedies: [
        readOnly(
          'See whether the last revision is pending, and note the last deployed one.',
          command`helm history ${name} -n ${namespace}`,
        ),
        remedy,
        safe(
          'Restart Rancher, so that it tries again at once.',
          kubectl`-n cattle-system rollout restart deploy/rancher`,
        ),
      ],
      links: [harvesterIssue(issue)],
    };
  },
});
