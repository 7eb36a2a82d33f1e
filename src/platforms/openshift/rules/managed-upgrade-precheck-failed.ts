import { command } from '../../../diagnosis/command';
import { quote, sentences } from '../../../diagnosis/prose';
import { defineRule, readOnly, safe } from '../../../diagnosis/rule';
import {
  CHECK_MINUTES,
  currentAttempt,
  failedPrecheck,
  isOnlyRunning,
  PRECHECKS,
  UpgradeConfig,
} from '../../managed-openshift/upgrade-config';

export default defineRule({
  id: 'openshift/managed-upgrade-precheck-failed',
  summary: 'On OSD, ROSA or ARO, a check before the scheduled upgrade fails, so it never begins.',
  explains: [UpgradeConfig],
  explain(config, context) {
    const attempt = currentAttempt(config);
    const check = attempt && failedPrecheck(attempt);
    if (!check) return;
    const startedAt = attempt.key('startTime').time;
    if (isOnlyRunning(check) && !(startedAt && context.hasLasted(startedAt, CHECK_MINUTES))) return;
    return {
      title: `The managed upgrade to ${attempt.key('version').text ?? 'the new version'} does not get past ${PRECHECKS[check.type]}`,
      explanation: sentences(
        `The managed upgrade operator reports ${check.type}=False: ${quote(check.message ?? check.reason)}.`,
        check.type === 'ClusterHealthyBeforeUpgrade' &&
          'That check covers critical alerts, degraded operators, cordoned or tainted nodes and disruption budgets.',
        'It leaves the ClusterVersion untouched until every check passes.',
      ),
      confidence: 'confirmed',
      evidence: [check, attempt.key('phase')],
      remedies: [
        readOnly(
          'Read what the check found.',
          command`oc -n openshift-managed-upgrade-operator logs deploy/managed-upgrade-operator`,
        ),
        safe(
          'Clear it, then schedule the upgrade again through the provider. Do not edit the ClusterVersion.',
        ),
      ],
    };
  },
});
