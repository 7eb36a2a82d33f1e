import { host, OLD } from '../../../../sample-bundles/harvester-objects';
import rule from '../../../../src/platforms/rancher/rules/system-agent-not-applying';
import { testRule } from '../../../support/rule-tester';
import { FIRST, lines, stalled } from '../../harvester/scenes';
import { downstream, QUEUED, says } from '../scenes';

testRule(rule, {
  fires: {
    'an installer image that cannot be staged': {
      given: [
        lines(
          'level=error msg="error while staging: failed to get image registry.example.test/installer:v1"',
        ),
      ],
      title: 'rancher-system-agent',
      cites: 'error while staging',
      explanation: 'failed to get image',
    },
    'a described Machine': {
      given: [
        lines(
          'Name:         custom-1a2b3c4d5e6f',
          'Namespace:    fleet-default',
          'API Version:  cluster.x-k8s.io/v1beta1',
          'Kind:         Machine',
          'Status:',
          '  Conditions:',
          '    Message:  error applying plan -- check rancher-system-agent.service logs on node for more information',
          '    Reason:   Error',
          '    Status:   False',
          '    Type:     PlanApplied',
        ),
      ],
      title: 'fails to apply',
      cites: 'error applying plan',
    },
    'an instruction that fails': {
      given: [
        lines(
          'Mar 04 10:00:00 oak2 rancher-system-agent[812]: time="2025-03-04T10:00:00Z" level=error msg="error executing instruction 0: failed to get image registry.example.test/rancher/system-agent-installer-rke2:v1.30.5-rke2r1: MANIFEST_UNKNOWN: manifest unknown"',
        ),
      ],
      title: 'rancher-system-agent',
      cites: 'error executing instruction',
    },
    'a token that is refused': {
      given: [
        lines(
          'Mar 04 10:00:00 oak2 rancher-system-agent[812]: W0304 10:00:00.000 812 reflector.go:533] failed to list *v1.Secret: Unauthorized',
          'Mar 04 10:00:30 oak2 rancher-system-agent[812]: E0304 10:00:30.000 812 reflector.go:148] Failed to watch *v1.Secret: failed to list *v1.Secret: Unauthorized',
        ),
      ],
      title: 'rancher-system-agent',
      cites: 'Unauthorized',
    },
    'the plan is not picked up': {
      given: downstream('waiting for plan to be applied', 90),
      title: /node w1.*has not applied/,
      cites: 'plan to be applied',
      status: 'stuck',
    },
    'the plan fails': {
      given: says('failure while applying plan'),
      title: 'fails to apply',
      cites: 'failure while',
    },
  },
  silent: {
    'one stale Secret': [
      lines(
        'Mar 04 10:00:00 oak2 rancher-system-agent[812]: time="2025-03-04T10:00:00Z" level=error msg="[K8s] received secret to process that was older than the last secret operated on. (1200 vs 1300)"',
        'Mar 04 10:00:00 oak2 rancher-system-agent[812]: time="2025-03-04T10:00:00Z" level=error msg="error syncing \'fleet-local/custom-1a2b-machine-plan\': handler secret-watch: secret received was too old, requeuing"',
      ),
    ],
    "another program's refused token": [
      lines(
        'Mar 04 10:00:00 oak2 reloader[812]: W0304 10:00:00.000 812 reflector.go:533] failed to list *v1.Secret: Unauthorized',
        'Mar 04 10:00:30 oak2 reloader[812]: E0304 10:00:30.000 812 reflector.go:148] Failed to watch *v1.Secret: failed to list *v1.Secret: Unauthorized',
      ),
    ],
    'the node is down': stalled(
      { stage: 'nodes', planner: `${QUEUED}: waiting for plan to be applied` },
      host(FIRST, OLD, { silentFor: 170 }),
    ),
    'the plan was only just written': downstream('waiting for plan to be applied', 3),
  },
});
