import rule from '../../../../src/platforms/harvester/rules/drain-not-finished';
import { paste } from '../../../support/diagnose';
import { testRule } from '../../../support/rule-tester';
import { inDrain, jobs, lines } from '../scenes';

const hooks = (post) =>
  lines(
    'hv-2 (custom-0a1b)',
    '  rke-pre-drain: {"force":true}',
    '  harvester-pre-hook {"force":true}',
    `  rke-post-drain: ${post}`,
    `  harvester-post-hook: ${post}`,
  );

testRule(rule, {
  fires: {
    'a state copied from the dialog': {
      given: [lines('Upgrade stuck:', 'Node-1 Pre-drained', 'Node-2 Images preloaded')],
      title: 'Node-1',
      cites: 'Pre-drained',
    },
    'a table of jobs': {
      given: jobs(['pre-drain-n2', '1/1', '3h']),
      title: 'Node n2',
      explanation: 'do not reboot',
      cites: 'pre-drain-n2',
      status: 'stuck',
    },
    'a piece of the status': {
      given: lines(
        '  nodeStatuses:',
        '    n1:',
        '      state: Succeeded',
        '    n2:',
        '      state: Pre-drained',
      ),
      title: 'n2',
      cites: 'Pre-drained',
    },
    'the states of the nodes as jq prints them': {
      given: paste(JSON.stringify({ 'hv-2': { state: 'Pre-drained' } }, null, 2)),
      cites: 'Pre-drained',
    },
    'an answered pre-drain hook, as drain-status.sh prints it': {
      given: hooks('null'),
      title: 'hv-2',
      cites: 'rke-pre-drain',
    },
  },
  silent: {
    'both hooks are answered': hooks('{"force":true}'),
    'the job ended a minute ago': jobs(['pre-drain-n2', '1/1', '3m']),
    'every node had its post-drain job': jobs(['post-drain-n2', '1/1', '2h'], ['pre-drain-n2', '1/1', '3h']),
    'the held pod is known': inDrain(),
  },
});
