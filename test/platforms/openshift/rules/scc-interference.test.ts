import { object, pod } from '../../../../sample-bundles/kubernetes-objects';
import { SecurityContextConstraints } from '../../../../src/model/openshift-kinds';
import rule from '../../../../src/platforms/openshift/rules/scc-interference';
import { paste, testRule } from '../../../support/rule-tester';
import { atOperators, degraded, refusedBy } from '../clusters';

const constraint = object(SecurityContextConstraints, 'scanner', { priority: 20 });
const failing = (scc) => [
  atOperators([degraded('console', 'DeploymentDegraded: 0 replicas available')]),
  constraint,
  pod('openshift-console/console-1', {
    annotations: { 'openshift.io/scc': scc },
    waiting: 'CreateContainerConfigError',
    message: 'container has runAsNonRoot and image will run as root',
  }),
];
const asRoot = (namespace) =>
  `Warning  Failed  2m (x40 over 20m)  kubelet  Error: container has runAsNonRoot and image will run as root (pod: "web-x2x4z_${namespace}(1a)", container: web)`;

testRule(rule, {
  fires: {
    'the log of the pod that unpacks the release': {
      given: [paste("mv: cannot remove '/manifests/0000_00_a.yaml': Read-only file system")],
      title: 'wrong security context',
      cites: 'Read-only',
    },
    "a platform pod's event": { given: [paste(asRoot('openshift-dns'))], cites: 'runAsNonRoot' },
    'a custom constraint': {
      given: failing('scanner'),
      title: 'constraint scanner',
      cites: ['runAsNonRoot', 'priority: 20'],
    },
    'none admits the pod': {
      given: [
        paste(
          'deployment openshift-insights/operator has a replica failure FailedCreate: pods "operator-" is forbidden: unable to validate against any security context constraint: []',
        ),
      ],
      title: 'openshift-insights/operator',
      cites: 'unable to validate',
    },
    'changed defaults': {
      given: refusedBy(
        'kube-apiserver',
        'DefaultSecurityContextConstraints_Mutated',
        'Default SecurityContextConstraints object(s) have mutated [anyuid]',
      ),
      explanation: 'anyuid',
      cites: 'have mutated',
    },
  },
  silent: {
    'an application that runs as root': [paste(asRoot('shop'))],
    'another read-only file system': [paste("mv: cannot remove '/data/a': Read-only file system")],
    'the usual constraint': failing('restricted-v2'),
  },
});
