import { ago, condition, object } from '../../../../sample-bundles/kubernetes-objects';
import { BackingImage } from '../../../../src/platforms/longhorn/kinds';
import rule from '../../../../src/platforms/longhorn/rules/rebuild-stalled';
import { paste, testRule } from '../../../support/rule-tester';
import { inDrain, inPreDrain, lines, refusedEviction, SECOND, THIRD } from '../../harvester/scenes';
import { data, VOLUME, VOLUME_WAIT } from '../scenes';

const awaitingImage = (minutes) => [
  ...data({ healthyOn: [SECOND], emptyOn: THIRD }, { spec: { backingImage: 'ubuntu' } }),
  object(BackingImage, 'longhorn-system/ubuntu', {
    status: {
      diskFileStatusMap: {
        [`disk-${THIRD}`]: { lastStateTransitionTime: ago(minutes), state: 'in-progress' },
      },
    },
  }),
];
const snapshots = [condition('toomanysnapshots', true)];

testRule(rule, {
  fires: {
    'a failed rebuild alone': {
      given: [
        lines(
          'level=error msg="Failed rebuilding of replica 10.52.1.4:10000" controller=longhorn-engine engine=pvc-11112222-3333-4444-5555-666677778888-e-1a2b3c4d error="failed to add replica: too many active disks: 252"',
        ),
      ],
      title: 'has stalled',
      cites: 'too many active disks',
    },
    'a backing image that never arrives': {
      given: inDrain(awaitingImage(170)),
      explanation: 'backing image ubuntu',
      cites: 'state: in-progress',
    },
    'two log lines': {
      given: paste(
        `${refusedEviction('instance-manager-r-0a1b')}\nlevel=debug msg="Replica ${VOLUME}-r-1a2b is waiting for backing image ubuntu downloading file to node n3"`,
      ),
      explanation: 'backing image ubuntu',
      cites: 'waiting for backing image',
      confidence: 'likely',
    },
    'too many snapshots': {
      given: inPreDrain(VOLUME_WAIT, data({ healthyOn: [SECOND], conditions: snapshots })),
      cites: 'toomanysnapshots',
    },
    'one line of the manager': {
      given: paste(
        'level=debug msg="Replica data-r-0a1b2c3d is waiting for backing image leap downloading file"',
      ),
      explanation: 'backing image leap',
      cites: 'backing image',
    },
  },
  silent: {
    'a backup that meets the snapshot limit': [
      lines(
        'level=error msg="failed to create backup of pvc-11112222-3333-4444-5555-666677778888: too many snapshots created"',
      ),
    ],
    'a copy that has just begun': inDrain(awaitingImage(3)),
    'a healthy volume with many snapshots': inDrain(data({ conditions: snapshots })),
  },
});
