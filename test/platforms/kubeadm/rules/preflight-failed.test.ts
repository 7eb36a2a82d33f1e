import { expect, test } from 'vitest';
import rule from '../../../../src/platforms/kubeadm/rules/preflight-failed';
import { diagnose, testRule } from '../../../support/rule-tester';
import { BEGIN, GAVE_UP, NEW, NO_JOB, OLD, SUCCESS, text } from '../transcripts';

testRule(rule, {
  fires: {
    'one line': { given: [text(NO_JOB)], title: 'CreateJob', cites: 'did not complete', status: 'blocked' },
    'a missing image, which must not be skipped': {
      given: [
        text(
          ...BEGIN,
          '\t[ERROR ImagePull]: failed to pull image r.example/etcd:9: rpc error: code = NotFound desc = r.example/etcd:9: not found',
        ),
      ],
      title: /image r.example\/etcd:9: not found$/,
      cites: 'failed to pull',
      check: ({ remedies }) => expect(JSON.stringify(remedies)).not.toContain('--ignore-preflight-errors'),
    },
    'several checks, the first named': {
      given: [
        text(
          ...BEGIN,
          '[upgrade/health] FATAL: [preflight] Some fatal errors occurred:',
          '\t[ERROR ImagePull]: failed to pull image pause',
          NO_JOB,
        ),
      ],
      title: 'ImagePull',
      explanation: 'Also failing: CreateJob',
      cites: 'failed to pull',
      check: (_, { upgrade }) => expect([upgrade.from, upgrade.to]).toEqual([OLD, NEW]),
    },
  },
  silent: {
    'a warning': [text(...BEGIN, '\t[WARNING CoreDNSUnsupportedPlugins]: start version not supported')],
    'a later run that went through': [text(NO_JOB, ...BEGIN, SUCCESS)],
    'a later run that failed elsewhere': [text(NO_JOB, ...BEGIN, GAVE_UP)],
    'kubeadm join': [text('$ kubeadm join 192.0.2.1:6443', '\t[ERROR Port-10250]: Port 10250 is in use')],
  },
});

test('the events of the deleted health-check Job lead on to what refused its pod', async () => {
  const { causes } = await diagnose([
    text(
      NO_JOB,
      '$ kubectl get events -n kube-system',
      'LAST SEEN   TYPE      REASON         OBJECT                       MESSAGE',
      '40s         Warning   FailedCreate   job/upgrade-health-check-x   Error creating: failed calling webhook "policy.example.com": no endpoints available for service "policy"',
    ),
  ]);
  expect(causes[0].rule).toBe('kubernetes/webhook-unreachable');
  expect(causes[0].chain.map(({ subject }) => subject.name)).toContain('upgrade-health-check-x');
});
