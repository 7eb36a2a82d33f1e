import { condition, object } from '../../../../sample-bundles/kubernetes-objects';
import { clusterOperator, clusterVersion } from '../../../../sample-bundles/openshift-objects';
import { MachineConfig } from '../../../../src/model/openshift-kinds';
import rule from '../../../../src/platforms/openshift/rules/unsupported-customization';
import { paste, testRule } from '../../../support/rule-tester';
import {
  acceptedDespite,
  atOperators,
  degraded,
  OLD,
  ownResource,
  precondition,
  refused,
  refusedBy,
} from '../clusters';

const overrides = {
  spec: { overrides: [{ kind: 'Deployment', name: 'console-operator', unmanaged: true }] },
};
const preview = [
  'config-operator',
  'FeatureGates_RestrictedFeatureGates_TechPreviewNoUpgrade',
  'FeatureGatesUpgradeable: "TechPreviewNoUpgrade" does not allow updates',
];

const overriding = (name) => [
  clusterVersion(
    { startedAgo: 200 },
    { spec: { overrides: [{ kind: 'Deployment', name, unmanaged: true }] } },
  ),
  clusterOperator('dns', OLD),
];
const spec = (unmanaged) =>
  paste(
    `spec:\n  desiredUpdate:\n    version: 4.15.3\n  overrides:\n  - kind: Deployment\n    name: network-operator\n    unmanaged: ${unmanaged}\n`,
  );

testRule(rule, {
  fires: {
    'a spec without its status': { given: [spec(true)], title: 'Overrides', cites: 'unmanaged: true' },
    'an override set while the update runs': {
      given: [overriding('dns-operator')],
      title: 'keeps the dns operator',
      cites: 'dns-operator',
    },
    'Unmanaged on the operator’s own resource': {
      given: atOperators([
        clusterOperator('network', OLD),
        ownResource('network', { spec: { managementState: 'Unmanaged' } }),
      ]),
      title: 'network operator is set to Unmanaged',
      cites: 'managementState',
    },
    overrides: {
      given: [
        refused(
          precondition(
            'ClusterVersionOverridesSet',
            'Disabling ownership via cluster version overrides prevents upgrades.',
          ),
          { fields: overrides },
        ),
      ],
      explanation: '1 object',
      cites: 'unmanaged: true',
    },
    'a feature set': {
      given: refusedBy(...preview),
      title: 'TechPreviewNoUpgrade',
      cites: 'does not allow updates',
    },
    'unsupported overrides': {
      given: refusedBy(
        'etcd',
        'UnsupportedConfigOverrides_UnsupportedConfigOverridesSet',
        'UnsupportedConfigOverridesUpgradeable: setting: [x]',
      ),
      title: 'the etcd operator',
      cites: 'setting: [x]',
    },
    'an unmanaged operator': {
      given: atOperators([
        clusterOperator('console', OLD, {
          conditions: [condition('Available', 'Unknown', { reason: 'Unmanaged' })],
        }),
      ]),
      title: 'console',
      cites: 'Unmanaged',
    },
    'a pinned OS image': {
      given: [
        atOperators([
          degraded('machine-config', 'osImageURL mismatch for master in rendered-master-0a1b'),
        ]).filter((each) => each.metadata?.name !== 'machine-config'),
        object(MachineConfig, '99-layer', { spec: { osImageURL: 'quay.io/own/os' } }),
      ],
      title: '99-layer',
      cites: 'quay.io/own/os',
    },
  },
  silent: {
    'a spec whose override is switched off': [spec(false)],
    'an override of another operator': [overriding('console-operator')],

    'the update was accepted': acceptedDespite(...preview),
    'no overrides': [clusterVersion({}, { spec: { overrides: [] } })],
  },
});
