import { condition, object } from '../../../../sample-bundles/kubernetes-objects';
import { Cluster } from '../../../../src/platforms/capi/kinds';
import rolloutHeld from '../../../../src/platforms/capi/rules/rollout-held';
import { paste, testRule } from '../../../support/rule-tester';
import { OLD, NEW, controlPlane, old, joining } from '../scenes';

const ON_HOLD = `MachineDeployment(s) blue-md-0 rollout and upgrade to version ${NEW} on hold. MachineDeployment(s) blue-md-1 are upgrading`;
const cluster = (fields) => object(Cluster, 'fleet/blue', fields);

testRule(rolloutHeld, {
  fires: {
    'a pasted condition that waits for a MachineDeployment': {
      given: [
        paste(
          `- message: ${ON_HOLD}\n  reason: MachineDeploymentsUpgradePending\n  status: "False"\n  type: TopologyReconciled\n`,
        ),
      ],
      title: 'blue-md-1 are upgrading',
      cites: 'on hold',
      confidence: 'possible',
    },
    'its reason alone': {
      given: [paste('reason: MachineDeploymentsUpgradePending\n')],
      cites: 'UpgradePending',
    },
    paused: {
      given: [cluster({ spec: { paused: true } }), controlPlane(), old],
      title: 'Cluster fleet/blue is paused',
      cites: 'paused: true',
    },
    'a lifecycle hook': {
      given: [
        cluster({
          spec: { topology: { version: NEW } },
          status: {
            conditions: [
              condition('TopologyReconciled', false, {
                reason: 'LifecycleHookBlocking',
                message: 'hook "BeforeClusterUpgrade" is blocking',
              }),
            ],
          },
        }),
        controlPlane(OLD),
        old,
      ],
      title: 'BeforeClusterUpgrade',
      cites: 'is blocking',
    },
    'a preflight check logged with JSON fields': {
      given: [
        paste(
          '2026-03-12T09:00:00Z\tINFO\tWaiting for control plane to pass preflight checks\t{"failures": "machine blue-b does not have AgentHealthy condition"}\n',
        ),
      ],
      title: 'blue-b does not have AgentHealthy',
      cites: 'preflight checks',
    },
    'a preflight check that no machine explains': {
      given: [
        controlPlane(NEW, [
          condition('EtcdClusterHealthy', false, {
            message: 'etcd member blue-z does not have a corresponding machine',
          }),
        ]),
        old,
      ],
      title: 'blue-z',
      cites: 'corresponding',
    },
  },
  silent: {
    'a turn that is awaited while machines move': [
      cluster({
        status: { conditions: [condition('TopologyReconciled', false, { message: ON_HOLD, minutes: 2 })] },
      }),
      controlPlane(),
      old,
      joining(2, []),
    ],
    'paused with nothing to roll out': [cluster({ spec: { paused: true } }), controlPlane(OLD), old],
    "a cluster of Rancher's": [
      cluster({ spec: { paused: true, controlPlaneRef: { kind: 'RKEControlPlane' } } }),
      controlPlane(),
      old,
    ],
  },
});
