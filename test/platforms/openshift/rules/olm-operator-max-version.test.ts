import { expect, test } from 'vitest';
import { object } from '../../../../sample-bundles/kubernetes-objects';
import { InstallPlan } from '../../../../src/platforms/openshift/kinds';
import rule from '../../../../src/platforms/openshift/rules/olm-operator-max-version';
import { diagnose, paste, testRule } from '../../../support/rule-tester';
import { acceptedDespite, refusedBy } from '../clusters';

const blocking = [
  'operator-lifecycle-manager',
  'IncompatibleOperatorsInstalled',
  'ClusterServiceVersions blocking minor version upgrades to 4.15.0 or higher: - maximum supported OCP version for logs/collector.v5.7.1 is 4.14',
];
const asked = (version) =>
  paste(
    [
      blocking[2],
      '$ oc get clusterversion',
      'NAME      VERSION   AVAILABLE   PROGRESSING   SINCE   STATUS',
      'version   4.14.8    True        False         9d      Cluster version is 4.14.8',
      "$ oc get clusterversion version -o jsonpath='{.spec.desiredUpdate.version}'",
      version,
    ].join('\n'),
  );

testRule(rule, {
  fires: {
    'a pasted gate and the minor update that is asked for': {
      given: [asked('4.15.3')],
      cites: 'collector',
      status: 'blocked',
    },
    'with an unapproved plan': {
      given: [refusedBy(...blocking), object(InstallPlan, 'logs/install-x1', { spec: { approved: false } })],
      title: 'logs/collector.v5.7.1',
      explanation: 'install-x1',
      cites: 'maximum supported',
    },
    'one line in the older words': {
      given: [
        paste(
          'ClusterServiceVersions blocking cluster upgrade: a/b.v1 is incompatible with OpenShift minor versions greater than 4.9',
        ),
      ],
      title: 'a/b.v1',
      cites: 'incompatible',
    },
  },
  silent: {
    'the update was accepted': acceptedDespite(...blocking),
  },
});

test('a pasted gate is no cause beside a patch update', async () => {
  expect((await diagnose([asked('4.14.9')])).causes).toEqual([]);
});
