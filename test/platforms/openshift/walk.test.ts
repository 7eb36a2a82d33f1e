import { describe, expect, test } from 'vitest';
import { ago, pod } from '../../../sample-bundles/kubernetes-objects';
import { clusterOperator, machine } from '../../../sample-bundles/openshift-objects';
import { diagnose, paste } from '../../support/diagnose';
import {
  atOperators,
  atWorkers,
  degraded,
  failedWorker,
  OLD,
  refusedBy,
  versionRow,
  working,
} from './clusters';

describe('causes that no rule knows', () => {
  test.each([
    [
      'the error of a node',
      failedWorker('failed to write file: open /etc/x: read-only file system'),
      'worker-1',
      'read-only file system',
    ],
    [
      'the most telling part of a merged message',
      atOperators([
        degraded(
          'authentication',
          'OAuthServerDeploymentDegraded: waiting for deployment\nOAuthServerConfigObservationDegraded: failed to apply IDP corp: secret "corp-bind" not found',
        ),
      ]),
      'authentication',
      'corp-bind',
    ],
    [
      'the operator that another depends on',
      atOperators([
        degraded('console', 'OAuthClientSyncDegraded: Get "https://api": connection refused'),
        degraded('authentication', 'ProxyConfigControllerDegraded: invalid noProxy'),
      ]),
      'authentication',
      'noProxy',
    ],
    [
      'a lone line, whose controller tells its operator',
      [paste('ImagePrunerDegraded: Job has reached the specified backoff limit')],
      'image-registry',
      'backoff limit',
    ],
    [
      'a manifest',
      [
        paste(
          'Could not update role "openshift-console/reader" (9 of 617): the server has forbidden updates to this resource',
        ),
      ],
      'reader',
      'forbidden',
    ],
    [
      'a gate',
      refusedBy('insights', 'Whatever', 'remove the old uploader first'),
      'insights',
      'old uploader',
    ],
    [
      'a status and the log sent with it',
      [
        versionRow('9h', working),
        paste(
          '$ oc logs -n openshift-etcd-operator etcd-operator-1\npanic: assignment to entry in nil map\n',
          'log.txt',
        ),
      ],
      'etcd-operator-1',
      'nil map',
    ],
  ])('%s', async (_, given, subject, words) => {
    const [cause] = (await diagnose(given)).causes;
    expect(cause).toMatchObject({ rule: 'holdup/unknown-cause', subject: { name: subject } });
    expect(cause.explanation).toContain(words);
    expect(cause.evidence[0].excerpt.replace(/\s+/g, ' ')).toContain(words);
  });
});

describe('the walk reaches the causes of Kubernetes', () => {
  const down =
    'NodeControllerDegraded: The master nodes not ready: node "m1" not ready since 2024-03-12 because KubeletNotReady (runtime is sad)';
  test.each([
    ['kubernetes/node-not-ready', atWorkers([machine('worker-1', 'rebooting', { minutes: 60 })]), 'worker-1'],
    ['kubernetes/node-not-ready', atOperators([degraded('etcd', down)]), 'm1'],
    [
      'kubernetes/node-not-ready',
      atOperators([
        degraded('etcd', `EtcdMembersDegraded: 2 of 3 members are available, m1 is unhealthy\n${down}`),
      ]),
      'm1',
    ],
    [
      'kubernetes/node-not-ready',
      [
        atOperators([degraded('dns', 'DNS default is degraded: too many pods are not ready')]),
        machine('worker-1', 'rebooting', { minutes: 60 }),
      ],
      'worker-1',
    ],
    [
      'kubernetes/image-pull-failing',
      [
        atOperators([clusterOperator('console', OLD)]),
        pod('openshift-console-operator/op-1', {
          waiting: 'ImagePullBackOff',
          message: 'Back-off pulling image "quay.io/x"',
        }),
      ],
      'op-1',
    ],
    [
      'kubernetes/pod-unschedulable',
      [
        paste(
          'Some pods are not scheduled: Pod "router-1" cannot be scheduled: 0/3 nodes are available: 3 Insufficient cpu.',
        ),
      ],
      'router-1',
    ],
    [
      'kubernetes/apiservice-unavailable',
      atOperators([
        degraded('openshift-apiserver', 'APIServicesDegraded: "route.openshift.io.v1" is not ready: 503'),
      ]),
      'v1.route.openshift.io',
    ],
    [
      'kubernetes/webhook-unreachable',
      atOperators([
        degraded(
          'console',
          'SyncLoopDegraded: failed calling webhook "policy.example.com": no endpoints available for service "policy"',
        ),
      ]),
      'policy.example.com',
    ],
    [
      'kubernetes/csr-pending',
      [
        paste(
          'E0312 09:00:00.000000 1 csr_check.go:1] csr-7x2: failed to find machine for node w1, cannot approve',
        ),
      ],
      'csr-7x2',
    ],
    [
      'kubernetes/pod-stuck-terminating',
      [
        atWorkers([machine('worker-1', 'draining', { minutes: 90 })]),
        pod(
          'shop/db-0',
          { node: 'worker-1' },
          { metadata: { deletionTimestamp: ago(80), finalizers: ['example.com/hold'] } },
        ),
      ],
      'db-0',
    ],
    [
      'kubevirt/vm-not-migratable',
      [
        atWorkers([machine('worker-1', 'draining', { minutes: 90 })]),
        paste(
          'error when evicting pods/"virt-launcher-vm1-x2k7q" -n "vms" (will retry after 5s): admission webhook "virt-launcher-eviction-interceptor.kubevirt.io" denied the request: VMI vm1 is configured with an eviction strategy but is not live-migratable',
        ),
      ],
      'vm1',
    ],
    [
      'kubernetes/version-skew',
      refusedBy(
        'kube-apiserver',
        'KubeletMinorVersion_KubeletMinorVersionUnsupportedNextUpgrade',
        'Kubelet minor version (1.25) on node w1 will not be supported in the next OpenShift minor version upgrade.',
      ),
      'kube-apiserver',
    ],
  ])('%s %#', async (rule, given, name) => {
    expect((await diagnose(given)).causes[0]).toMatchObject({ rule, subject: { name } });
  });
});
