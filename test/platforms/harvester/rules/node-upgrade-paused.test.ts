import rule from '../../../../src/platforms/harvester/rules/node-upgrade-paused';
import { testRule } from '../../../support/rule-tester';
import { at, lines, SECOND } from '../scenes';

testRule(rule, {
  fires: {
    'YAML cut after the pause map': {
      given: [
        lines(
          'apiVersion: harvesterhci.io/v1beta1',
          'kind: Upgrade',
          'metadata:',
          '  annotations:',
          '    harvesterhci.io/node-upgrade-pause-map: \'{"oak1":"unpause","oak2":"pause"}\'',
        ),
      ],
      title: 'node oak2 was paused',
      cites: 'pause-map',
      confidence: 'likely',
    },
    "the dialog's words": {
      given: [lines('Node upgrade paused as requested by the user')],
      title: 'a node was paused',
      cites: 'paused as requested',
    },
    "the controller's log": {
      given: [
        lines('time="2025-03-04T10:00:00Z" level=info msg="Pause pre-drain job creation for node oak2"'),
      ],
      title: 'node oak2',
      cites: 'Pause pre-drain',
    },
    'an administrator paused it': {
      given: at('Node-upgrade paused'),
      title: SECOND,
      explanation: 'on purpose',
      cites: 'Node-upgrade paused',
    },
  },
  silent: {
    'a map with every node unpaused': [
      lines(
        '  annotations:',
        '    harvesterhci.io/node-upgrade-pause-map: \'{"oak1":"unpause","oak2":"unpause"}\'',
      ),
    ],
    'an upgrade that has not reached the nodes': [
      lines(
        'metadata:',
        '  labels:',
        '    harvesterhci.io/upgradeState: UpgradingSystemServices',
        '  annotations:',
        '    harvesterhci.io/node-upgrade-pause-map: \'{"oak1":"pause"}\'',
      ),
    ],
    'an upgrade that succeeded': [
      lines(
        '  labels:',
        '    harvesterhci.io/latestUpgrade: "true"',
        '    harvesterhci.io/upgradeState: Succeeded',
        '  annotations:',
        '    harvesterhci.io/node-upgrade-pause-map: \'{"oak1":"pause"}\'',
      ),
    ],
    'it is only queued': at('Pre-draining'),
  },
});
