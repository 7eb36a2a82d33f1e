import { object } from '../../../../sample-bundles/kubernetes-objects';
import { longhornSetting } from '../../../../sample-bundles/longhorn-objects';
import { DaemonSet } from '../../../../src/model/kinds';
import { EngineImage } from '../../../../src/platforms/longhorn/kinds';
import rule from '../../../../src/platforms/longhorn/rules/engine-upgrade-blocked';
import { paste, testRule } from '../../../support/rule-tester';
import { FIRST, lines } from '../../harvester/scenes';
import { data, VOLUME } from '../scenes';

const onOldEngine = (limit, healthyOn) => [
  object(DaemonSet, 'longhorn-system/longhorn-manager', {
    spec: { template: { spec: { containers: [{ image: 'longhorn-manager:v1.6.2' }] } } },
    status: { desiredNumberScheduled: 3, updatedNumberScheduled: 3 },
  }),
  longhornSetting('current-longhorn-version', 'v1.6.2'),
  longhornSetting('default-engine-image', 'engine:v1.6.2'),
  longhornSetting('concurrent-automatic-engine-upgrade-per-node-limit', limit),
  object(EngineImage, 'longhorn-system/ei-1', {
    spec: { image: 'engine:v1.6.2' },
    status: { state: 'deployed' },
  }),
  data({ healthyOn }, { spec: { image: 'engine:v1.5.5' }, status: { currentImage: 'engine:v1.5.5' } }),
];

testRule(rule, {
  fires: {
    'an engine image that stays in deploying': {
      given: [
        lines(
          '$ kubectl -n longhorn-system get engineimages',
          'NAME          INCOMPATIBLE   STATE       IMAGE                               REFCOUNT   BUILDDATE   AGE',
          'ei-1a2b3c4d   false          deployed    longhornio/longhorn-engine:v1.6.2   24         200d        100d',
          'ei-5a2b3c4d   false          deploying   longhornio/longhorn-engine:v1.7.2   0                      5h',
        ),
      ],
      title: 'ei-5a2b3c4d',
      cites: 'deploying',
    },
    "the API's refusal": {
      given: [
        lines('cannot do live upgrade for a unhealthy volume pvc-11112222-3333-4444-5555-666677778888'),
      ],
      title: 'because it is unhealthy',
      cites: 'cannot do live upgrade',
    },
    'an image that a node lacks': {
      given: [
        lines(
          "unable to upgrade engine for volume pvc-11112222-3333-4444-5555-666677778888: cannot upgrade engine image for volume pvc-11112222-3333-4444-5555-666677778888 from image longhornio/longhorn-engine:v1.6.2 to image longhornio/longhorn-engine:v1.7.2 because the volume's current engine image longhornio/longhorn-engine:v1.6.2 is not deployed on the replicas' nodes or the node that the volume is attached to",
        ),
      ],
      title: 'not deployed on its nodes',
      cites: 'cannot upgrade engine image',
    },
    'a degraded volume': {
      given: onOldEngine('3', [FIRST]),
      title: 'it is degraded',
      cites: 'engine:v1.5.5',
      status: 'stuck',
    },
    'a live upgrade that fails': {
      given: paste(
        `level=error msg="cannot live upgrade image for ${VOLUME}-e-0: cannot get volume version"`,
      ),
      cites: 'cannot live upgrade',
    },
  },
  silent: {
    'an engine image that is minutes old': [
      lines(
        '$ kubectl -n longhorn-system get engineimages',
        'NAME          INCOMPATIBLE   STATE       IMAGE                               REFCOUNT   BUILDDATE   AGE',
        'ei-1a2b3c4d   false          deployed    longhornio/longhorn-engine:v1.6.2   24         200d        100d',
        'ei-5a2b3c4d   false          deploying   longhornio/longhorn-engine:v1.7.2   0                      2m',
      ),
    ],
    'engines are upgraded by hand': onOldEngine('0', [FIRST]),
  },
});
