import { chart } from '../../../../sample-bundles/rancher-objects';
import rule from '../../../../src/platforms/harvester/rules/managedchart-not-reconciled';
import { testRule } from '../../../support/rule-tester';
import { denied, inServices, lines, pollOf } from '../scenes';

testRule(rule, {
  fires: {
    "a table of Fleet's clusters": {
      given: [
        lines(
          '$ kubectl get cluster.fleet -A',
          'NAMESPACE     NAME    BUNDLES-READY   NODES-READY   SAMPLE-NODE   LAST-SEEN              STATUS',
          'fleet-local   local   4/8             3/3           oak1          2025-03-04T10:00:00Z   OutOfSync(4) [Bundle mcc-harvester]',
        ),
      ],
      title: 'harvester is OutOfSync',
      cites: 'OutOfSync(4)',
    },
    'the awaited chart is paused': {
      given: inServices(pollOf('harvester', 'OutOfSync'), chart('harvester', { isPaused: true })),
      cites: 'paused: true',
      confidence: 'confirmed',
    },
    'its generation never moves': {
      given: inServices(pollOf('harvester', 'null', 7)),
      title: 'does not follow',
      cites: 'Current state: null',
    },
    'a leftover log chart': {
      given: denied(
        'managed chart hvst-upgrade-b5d9k-upgradelog-operator is not ready, please wait for it to be ready',
      ),
      title: 'left over',
      cites: 'upgradelog-operator',
    },
    'a bundle that is out of sync, in a table alone': {
      given: lines(
        'NAMESPACE     NAME            BUNDLEDEPLOYMENTS-READY   STATUS',
        'fleet-local   mcc-harvester   0/1                       OutOfSync(1) [Cluster fleet-local/local]',
      ),
      title: 'harvester is OutOfSync',
      cites: 'OutOfSync',
    },
  },
  silent: {
    'a Fleet cluster with every bundle ready': [
      lines(
        'NAMESPACE     NAME    BUNDLES-READY   LAST-SEEN              STATUS',
        'fleet-local   local   8/8             2025-03-04T10:00:00Z',
      ),
    ],
    'a chart whose turn has not come': inServices(
      pollOf('harvester', 'ErrApplied'),
      chart('rancher-logging-crd', { isPaused: true }),
    ),
  },
});
