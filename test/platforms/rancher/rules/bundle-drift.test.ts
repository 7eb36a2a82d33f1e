import { chart } from '../../../../sample-bundles/rancher-objects';
import rule from '../../../../src/platforms/rancher/rules/bundle-drift';
import { testRule } from '../../../support/rule-tester';
import { lines, stalled } from '../../harvester/scenes';
import { bundleSays, MODIFIED, QUEUED } from '../scenes';

testRule(rule, {
  fires: {
    "a BundleDeployment's status": {
      given: [
        lines(
          'status:',
          '  appliedDeploymentID: s-12ab:34cd',
          '  conditions:',
          '  - lastUpdateTime: "2025-03-04T10:00:00Z"',
          '    message: kubevirt.kubevirt.io harvester-system/kubevirt modified {"spec":{"workloadUpdateStrategy":{}}}',
          '    status: "False"',
          '    type: Ready',
          '  - status: "True"',
          '    type: Deployed',
          '  display:',
          '    deployed: "True"',
          '    monitored: "True"',
          '    state: Modified',
        ),
      ],
      title: 'KubeVirt harvester-system/kubevirt',
      cites: 'modified {',
    },
    'its Ready condition alone': {
      given: [
        lines(
          '  conditions:',
          '  - lastUpdateTime: "2025-03-04T10:00:00Z"',
          '    message: storageclass.storage.k8s.io harvester-longhorn modified {"metadata":{"annotations":{"a":"true"}}}',
          '    status: "False"',
          '    type: Ready',
        ),
      ],
      title: 'StorageClass harvester-longhorn',
      cites: 'modified {',
    },
    'a table of BundleDeployments': {
      given: [
        lines(
          'NAMESPACE                                NAME                DEPLOYED   MONITORED   STATUS',
          'cluster-fleet-local-local-1a3d67d0a899   fleet-agent-local   True       True',
          'cluster-fleet-local-local-1a3d67d0a899   mcc-harvester       True       True        deployment.apps harvester-system/harvester modified {"spec":{"replicas":3}}',
        ),
      ],
      title: 'mcc-harvester is Modified',
      cites: 'modified {',
    },
    'an edited object': {
      given: bundleSays('Modified', MODIFIED),
      title: 'KubeVirt harvester-system/kubevirt',
      cites: 'kubevirt modified',
    },
  },
  silent: {
    'a table of ready BundleDeployments': [
      lines(
        'NAMESPACE                                NAME                DEPLOYED   MONITORED   STATUS',
        'cluster-fleet-local-local-1a3d67d0a899   fleet-agent-local   True       True',
        'cluster-fleet-local-local-1a3d67d0a899   mcc-harvester       True       True',
      ),
    ],
    'Harvester v1.0, where that is normal': stalled(
      { stage: 'nodes', planner: QUEUED },
      chart('harvester', { says: MODIFIED, version: '1.0.3' }),
    ),
  },
});
