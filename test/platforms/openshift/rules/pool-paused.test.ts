import { machine, pool } from '../../../../sample-bundles/openshift-objects';
import rule from '../../../../src/platforms/openshift/rules/pool-paused';
import { paste, testRule } from '../../../support/rule-tester';
import { atMasters, atOperators, atWorkers, poolRow } from '../clusters';

const paused = { spec: { paused: true } };
const queued = ['master-1', 'master-2', 'master-3'].map((name) => machine(name, 'queued'));

testRule(rule, {
  fires: {
    'its description, cut in the middle of a condition': {
      given: [
        paste(
          '$ oc describe mcp gpu\n    Type:     Updated\n    Last Transition Time:  2025-03-12T09:00:00Z\n    Message:  Pool is paused; will not update to rendered-gpu-1a1b\n    Reason:\n    Status:   False\n    Type:     Updating\n',
        ),
      ],
      title: 'gpu is paused',
      cites: 'will not update',
    },
    'the field alone': {
      given: [paste("$ oc get mcp/master -o jsonpath='{.spec.paused}'\ntrue\n")],
      title: 'master is paused',
      cites: 'true',
    },
    'a custom column': {
      given: [
        paste(
          '$ oc get mcp -o custom-columns=NAME:.metadata.name,PAUSED:.spec.paused\nNAME     PAUSED\nmaster   false\nworker   true\n',
        ),
      ],
      title: 'worker is paused',
      cites: 'worker',
    },
    'workers are left behind': {
      given: atWorkers([machine('worker-1', 'queued')], {}, paused),
      explanation: 'waiting for you',
      cites: 'paused: true',
      status: 'stuck',
    },
    'masters hold the control plane': {
      given: atMasters(queued, {}, paused),
      title: 'master is paused',
      cites: 'paused: true',
      status: 'stuck',
    },
    'trouble ahead': {
      given: [atOperators([], 10), pool('worker', [machine('worker-1', 'done')], {}, paused)],
      as: 'observation',
      cites: 'paused: true',
      status: 'progressing',
    },
    'a row that is neither updated nor updating': {
      given: [poolRow('False')],
      cites: 'rendered-worker-0a',
      confidence: 'likely',
    },
    'one line': {
      given: [
        paste('I0312 09:00:00.000000 1 node_controller.go:1] Pool infra is paused and will not update.'),
      ],
      title: 'infra',
      cites: 'is paused',
    },
  },
  silent: {
    'the field alone, when it is false': [paste("$ oc get mcp/master -o jsonpath='{.spec.paused}'\nfalse\n")],
    'nothing to update': atWorkers([machine('worker-1', 'done')], {}, paused),
    'an empty pool': [atOperators([], 10), pool('worker', [], {}, paused)],
  },
});
