import rule from '../../../../src/platforms/rancher/rules/planner-waiting';
import { paste, testRule } from '../../../support/rule-tester';
import { lines } from '../../harvester/scenes';
import { beforeAnyNode, QUEUED } from '../scenes';

testRule(rule, {
  fires: {
    'any wait in its log': {
      given: [
        lines(
          '[INFO] [planner] rkecluster fleet-default/shop: waiting: waiting for etcd restore',
          '[INFO] [planner] rkecluster fleet-default/shop: waiting: waiting for etcd restore',
        ),
      ],
      title: 'waiting for etcd restore',
      cites: 'etcd restore',
    },
    'an error in its log': {
      given: [
        lines(
          '[ERROR] [planner] rkecluster fleet-default/shop: error encountered during plan processing was secrets "shop-registry" not found',
        ),
      ],
      title: 'shop-registry',
      cites: 'not found',
    },
    'an etcd plane that was replaced': {
      given: [
        lines(
          'rkecontrolplane was already initialized but no etcd machines exist that have plans, indicating the etcd plane has been entirely replaced. Restoration from etcd snapshot is required.',
        ),
      ],
      title: 'does not go on',
      cites: 'no etcd machines',
      explanation: 'snapshot restore',
    },
    'a node driver that fails': {
      given: [
        lines(
          'failed creating server [fleet-default/shop-pool1-a1b2c] of kind (HarvesterMachine) for machine shop-pool1-a1b2c-x in infrastructure provider: CreateError: Failure detected from referenced resource',
        ),
      ],
      title: 'failed creating server',
      cites: 'CreateError',
    },
    'Harvester has handed over, and nothing more is shown': {
      given: paste('level=info msg="Start upgrading Kubernetes runtime to v1.25.9+rke2r1"'),
      title: 'has not begun',
      cites: 'Start upgrading',
      confidence: 'possible',
    },
    'a message that is its own answer': {
      given: beforeAnyNode('KDM release data is empty for v1.28.12+rke2r1'),
      explanation: 'no metadata',
      cites: 'KDM',
    },
    'it sees nothing to do': {
      given: beforeAnyNode(undefined),
      title: 'nothing to do',
      cites: 'type: Ready',
    },
  },
  silent: {
    'a general wait that the log has got past': [
      lines(
        '2025/03/04 10:00:00 [INFO] [planner] rkecluster fleet-default/shop: waiting: waiting for etcd snapshot creation management plane restart probes',
        '2025/03/04 10:00:20 [INFO] [planner] rkecluster fleet-default/shop: waiting: refreshing etcd create state',
      ),
    ],
    'a dialog with every node done': [
      lines(
        'Upgrade Status: on-going',
        'Download Upgrade Image 100%',
        'Creating Upgrade Repository Succeeded',
        'Upgrading Node 99%',
        'oak1 Succeeded',
        'oak2 Succeeded',
        'Upgrading System Service 100%',
      ),
    ],
    'a write conflict': [
      lines(
        '[ERROR] [planner] rkecluster fleet-default/shop: error encountered during plan processing was the object has been modified',
      ),
    ],
    'a general wait after one that names a machine': [
      lines(
        '[INFO] [planner] rkecluster fleet-default/shop: waiting: configuring etcd node(s) custom-1a2b: waiting for probes: etcd',
        '[INFO] [planner] rkecluster fleet-default/shop: waiting: waiting for control plane to be available',
      ),
    ],
    'it names a machine': beforeAnyNode(QUEUED),
  },
});
