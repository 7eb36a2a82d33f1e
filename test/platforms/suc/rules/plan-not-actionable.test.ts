import { node } from '../../../../sample-bundles/kubernetes-objects';
import { plan, stamped } from '../../../../sample-bundles/rancher-objects';
import rule from '../../../../src/platforms/suc/rules/plan-not-actionable';
import { paste, testRule } from '../../../support/rule-tester';
import { lines } from '../../harvester/scenes';
import { done, ID, nodes } from '../scenes';

const syncError = (error) =>
  paste(`level=error msg="error syncing '${ID}': handler system-upgrade-controller: ${error}, requeuing"`);

testRule(rule, {
  fires: {
    'a missing CRD': {
      given: [
        lines(
          '$ kubectl apply -f plans.yaml',
          'error: resource mapping not found for name: "server-plan" namespace: "system-upgrade" from "plans.yaml": no matches for kind "Plan" in version "upgrade.cattle.io/v1"',
          'ensure CRDs are installed first',
        ),
      ],
      title: 'CRD of system-upgrade-controller',
      cites: 'no matches for kind',
    },
    'the event of a channel that cannot be read': {
      given: [
        lines(
          'Warning   ResolveFailed   plan/server-plan   Failed to resolve latest version from Spec.Channel: Get "https://update.k3s.io/v1-release/channels/stable": dial tcp: lookup update.k3s.io: i/o timeout',
        ),
      ],
      title: 'starts no job',
      cites: 'Spec.Channel',
    },
    'a lease that the controller may not take': {
      given: [
        lines(
          'E0304 10:00:00.000000 1 leaderelection.go:332] error retrieving resource lock system-upgrade/system-upgrade-controller: leases.coordination.k8s.io "system-upgrade-controller" is forbidden: User "system:serviceaccount:system-upgrade:system-upgrade" cannot get resource "leases"',
        ),
      ],
      title: 'starts no job',
      cites: 'is forbidden',
    },
    'its channel cannot be reached': {
      given: [
        nodes,
        plan(
          ID,
          { minutes: 90 },
          {
            status: {
              latestHash: undefined,
              conditions: [
                stamped('LatestResolved', 'False', 90, { message: 'lookup update.k3s.io: no such host' }),
              ],
            },
          },
        ),
      ],
      cites: 'no such host',
      status: 'blocked',
    },
    'a closed window, which is no fault': {
      given: [
        nodes,
        plan(
          ID,
          { minutes: 90 },
          {
            status: {
              conditions: [
                stamped('Complete', 'False', 90, { message: 'current time is not within configured window' }),
              ],
            },
          },
        ),
      ],
      as: 'observation',
      explanation: 'on purpose',
      cites: 'configured window',
      status: 'progressing',
    },
    "the controller's log alone": {
      given: syncError('unexpected response: HTTP/1.1 404 Not Found'),
      title: 'server-plan',
      cites: '404',
    },
  },
  silent: {
    "another group's Plan": [
      lines(
        '$ kubectl apply -f plans.yaml',
        'error: resource mapping not found for name: "server-plan" namespace: "system-upgrade" from "plans.yaml": no matches for kind "Plan" in version "forklift.konveyor.io/v1"',
        'ensure CRDs are installed first',
      ),
    ],
    'the log goes on without the error': paste(
      [
        `time="2024-03-12T09:00:00Z" level=error msg="error syncing '${ID}': handler system-upgrade-controller: secrets ca not found, requeuing"`,
        'time="2024-03-12T09:08:00Z" level=info msg="Event occurred"',
      ].join('\n'),
    ),
    'a finished plan': [node('k1', done), plan(ID, { minutes: 90 })],
    'a job that is already gone': syncError('jobs.batch \\"apply-server-plan-on-k1\\" not found'),
  },
});
