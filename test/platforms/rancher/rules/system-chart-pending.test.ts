import { expect } from 'vitest';
import rule from '../../../../src/platforms/rancher/rules/system-chart-pending';
import { paste, testRule } from '../../../support/rule-tester';
import { inServices, lines } from '../../harvester/scenes';

const RELEASE_WAIT = 'wait helm release cattle-fleet-system fleet fleet-104.0.2+up0.10.2 0.10.2 deployed';
const HISTORY = [
  '$ helm history -n cattle-fleet-system fleet',
  'REVISION\tUPDATED                 \tSTATUS         \tCHART        \tAPP VERSION\tDESCRIPTION',
  '4       \tMon Mar 11 05:57:03 2024\tdeployed       \tfleet-103.1.5\t0.9.5      \tUpgrade complete',
  '5       \tMon Mar 11 05:57:13 2024\tpending-upgrade\tfleet-103.1.5\t0.9.5      \tPreparing upgrade',
].join('\n');

const NO_VERSION =
  '2024/03/12 06:00:00 [ERROR] Failed to install system chart fleet: no chart version found for fleet-104.0.2';
const deployedAt = (chart) =>
  lines(
    RELEASE_WAIT,
    '$ helm history fleet -n cattle-fleet-system',
    'REVISION\tUPDATED\tSTATUS\tCHART\tAPP VERSION\tDESCRIPTION',
    `4\tTue Mar 12 05:00:00 2024\tdeployed\t${chart}\t0.9.5\tUpgrade complete`,
  );
const advisesNoRollback = ({ remedies }) =>
  expect(remedies.map(({ risk }) => risk)).not.toContain('disruptive');

testRule(rule, {
  fires: {
    'its history beside the unfinished job': {
      given: [
        lines(
          '$ kubectl get jobs -n harvester-system',
          'NAME                                 COMPLETIONS   DURATION   AGE',
          'hvst-upgrade-q7w2e-apply-manifests   0/1           3h         3h',
          '$ helm history fleet -n cattle-fleet-system',
          'REVISION\tUPDATED                 \tSTATUS         \tCHART                 \tAPP VERSION\tDESCRIPTION',
          '11      \tTue Mar  4 07:00:00 2025\tdeployed       \tfleet-103.1.5+up0.9.5 \t0.9.5      \tUpgrade complete',
          '12      \tTue Mar  4 08:00:00 2025\tpending-upgrade\tfleet-104.0.2+up0.10.2\t0.10.2     \tPreparing upgrade',
        ),
      ],
      title: 'stuck in pending-upgrade',
      cites: 'pending-upgrade',
    },
    'a history without its command': {
      given: [
        lines(
          'hvst-upgrade-q7w2e-apply-manifests-x2b4c   1/1   Running   0   3h',
          '',
          'REVISION\tUPDATED                 \tSTATUS         \tCHART                 \tAPP VERSION\tDESCRIPTION',
          '11      \tTue Mar  4 07:00:00 2025\tdeployed       \tfleet-103.1.5+up0.9.5 \t0.9.5      \tUpgrade complete',
          '12      \tTue Mar  4 08:00:00 2025\tpending-upgrade\tfleet-104.0.2+up0.10.2\t0.10.2     \tPreparing upgrade',
        ),
      ],
      title: 'cattle-fleet-system/fleet',
      cites: 'pending-upgrade',
    },
    'a table of apps': {
      given: [
        lines(
          '$ kubectl get apps -A',
          'NAMESPACE             NAME    CHART   VERSION            RELEASE VERSION   STATUS',
          'cattle-fleet-system   fleet   fleet   104.0.2+up0.10.2   12                pending-upgrade',
        ),
      ],
      title: 'stuck in pending-upgrade',
      cites: 'pending-upgrade',
    },
    'the log falls silent': {
      given: inServices([RELEASE_WAIT]),
      title: 'cattle-fleet-system/fleet',
      cites: 'wait helm release',
      confidence: 'likely',
    },
    'its history is pending': {
      given: paste(`${RELEASE_WAIT}\n${HISTORY}`),
      title: 'pending-upgrade',
      cites: 'Preparing upgrade',
      confidence: 'confirmed',
    },
    'an index that lacks the version': {
      given: lines(NO_VERSION, NO_VERSION),
      title: /not upgraded, because .* index is stale/,
      cites: 'no chart version',
      check: advisesNoRollback,
    },
    'a history in which no upgrade was tried': {
      given: deployedAt('fleet-103.1.6+up0.9.5'),
      title: /most likely because .* index is stale/,
      cites: 'deployed',
      check: advisesNoRollback,
    },
    'a start from a release candidate': {
      given: deployedAt('fleet-104.0.2+up0.10.2-rc.1'),
      title: 'release candidate',
      cites: 'deployed',
    },
  },
  silent: {
    'a deployed history beside the job': [
      lines(
        '$ kubectl get jobs -n harvester-system',
        'NAME                                 COMPLETIONS   DURATION   AGE',
        'hvst-upgrade-q7w2e-apply-manifests   0/1           3h         3h',
        '$ helm history fleet -n cattle-fleet-system',
        'REVISION\tUPDATED                 \tSTATUS         \tCHART                 \tAPP VERSION\tDESCRIPTION',
        '11      \tTue Mar  4 07:00:00 2025\tdeployed       \tfleet-103.1.5+up0.9.5 \t0.9.5      \tUpgrade complete',
        '12      \tTue Mar  4 08:00:00 2025\tdeployed       \tfleet-104.0.2+up0.10.2\t0.10.2     \tPreparing upgrade',
      ),
    ],
    'a deployed app': [
      lines(
        '$ kubectl get apps -A',
        'NAMESPACE             NAME    CHART   VERSION            RELEASE VERSION   STATUS',
        'cattle-fleet-system   fleet   fleet   104.0.2+up0.10.2   12                deployed',
      ),
    ],
    'one miss as Rancher starts': paste(NO_VERSION),
    'the script went on': paste(`${RELEASE_WAIT}\nUpgrading Harvester Cluster Repo`),
  },
});
