import { expect, test } from 'vitest';
import { planJob } from '../../../../sample-bundles/harvester-objects';
import { event } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/suc/rules/job-cannot-finish';
import { diagnose } from '../../../support/diagnose';
import { paste, testRule } from '../../../support/rule-tester';
import { lines } from '../../harvester/scenes';
import { applying, ID, job } from '../scenes';

const SCRIPT_ERROR = '[ERROR]  Failed to fetch the k3s binary path from process 812';
const PREPARING = "+ info 'Waiting for all control-plane nodes to be upgraded'";

const failedPods = (count) =>
  lines(
    'NAME                                        READY   STATUS       RESTARTS   AGE',
    ['x7k2p', 'b4n9q', 'c8m3r']
      .slice(0, count)
      .map((suffix) => `apply-server-plan-on-k2-with-1a2b3c-${suffix}   0/1     Init:Error   0          90s`),
  );

testRule(rule, {
  fires: {
    'a prepare step that names no plan': {
      given: [lines("[INFO]  master plan servers doesn't exist")],
      title: 'plan servers, which does not exist',
      cites: 'master plan servers',
    },
    'a row of a pod in its drain step': {
      given: [
        lines(
          'NAME                                                   READY   STATUS     RESTARTS   AGE',
          'apply-agent-plan-on-oak4-with-1a2b3c4d5e6f7a8b-x2b4c   0/1     Init:1/2   0          55m',
          'system-upgrade-controller-5b574bf4d6-x2b4c             1/1     Running    0          3d',
        ),
      ],
      title: 'does not finish draining',
      cites: 'Init:1/2',
    },
    'its pod is refused': {
      given: [
        applying(90),
        job,
        event(
          job,
          'FailedCreate',
          'pods is forbidden: error looking up service account system-upgrade/upgrader',
        ),
      ],
      title: /k2 cannot create its pod/,
      cites: 'service account',
    },
    'the script gives up': {
      given: paste(SCRIPT_ERROR),
      explanation: 'several processes',
      cites: 'binary path',
      status: 'stuck',
    },
    'its log ends in an unknown error': {
      given: paste(
        "+ cp /opt/k3s /host/usr/local/bin/k3s\ncp: can't create '/host/usr/local/bin/k3s': Permission denied",
      ),
      title: 'Permission denied',
      cites: 'cp: ',
      confidence: 'likely',
    },
    'it waits in prepare': { given: paste(PREPARING), title: 'prepare', cites: 'control-plane nodes' },
    'the condition of a plan': {
      given: paste(
        'Job system-upgrade/apply-server-plan-on-k2-with-1a failed on Node k2: BackoffLimitExceeded',
      ),
      title: 'node k2',
      explanation: 'BackoffLimitExceeded',
      cites: 'failed on Node',
    },
    'the banner of an imported cluster': {
      given: paste('Worker node [k2] being upgraded'),
      title: 'node k2',
      cites: 'k2',
    },
    'pod after pod fails within minutes': {
      given: failedPods(3),
      title: 'k2 fails in an init container',
      status: 'stuck',
      cites: 'Init:Error',
    },
  },
  silent: {
    'it has just started': [applying(2), planJob(ID, { startedAgo: 2, node: 'k2' })],
    'the wait ended': paste(`${PREPARING}\n[INFO]  All control-plane nodes are upgraded`),
    'a pod was lost in the restart, and the next one finished': paste(
      [
        'NAME                                   READY   STATUS      RESTARTS   AGE',
        'apply-server-on-k1-with-2d64411f-wgrd5   0/1     Unknown     0          30m',
        'apply-server-on-k1-with-2d64411f-b7c9x   0/1     Completed   0          29m',
      ].join('\n'),
    ),
  },
});

test('one young pod that failed is not yet a stuck upgrade', async () => {
  expect((await diagnose(failedPods(1))).upgrade.status).toBe('progressing');
});
