import { hash } from '../../sample-bundles/hash';
import { budget, deployment, event, object, pod } from '../../sample-bundles/kubernetes-objects';
import { mustGather } from '../../sample-bundles/must-gather';
import { clusterVersion, machine, pool, RELEASES } from '../../sample-bundles/openshift-objects';
import { machineConfigOperator, platform, updatedOperators } from '../../sample-bundles/openshift-platform';
import { Secret, Service } from '../../src/model/kinds';

const Route = { group: 'route.openshift.io', kind: 'Route' };

// The same at every size, so that work which is quadratic within a namespace shows.
const NAMESPACES = 20;

const appId = (index) => `team-${index % NAMESPACES}/app-${index}`;
const labelsOf = (index) => ({ app: `app-${index}`, tier: 'backend' });

const containersOf = (index) => [
  {
    name: 'app',
    image: `registry.example.com/app@sha256:${hash(`image${index}`, 64)}`,
    env: Array.from({ length: 12 }, (_, key) => ({
      name: `SETTING_${key}`,
      value: hash(`${index}${key}`, 16),
    })),
    resources: { limits: { memory: '1Gi' }, requests: { cpu: '100m', memory: '512Mi' } },
    volumeMounts: [
      { mountPath: '/var/run/secrets/kubernetes.io/serviceaccount', name: 'token', readOnly: true },
    ],
  },
];

const AILMENTS = [
  {},
  { waiting: 'CrashLoopBackOff', lastExit: { reason: 'Error', exitCode: 1 } },
  { waiting: 'ImagePullBackOff', message: 'Back-off pulling image "registry.example.com/app:1.0"' },
  { node: undefined, unschedulable: '0/500 nodes are available: 500 Insufficient memory.' },
];

const refusals = ({ metadata: { name, namespace } }) => [
  {
    minutes: 3,
    text: `drain_controller.go:144] error when evicting pods/"${name}" -n "${namespace}" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`,
  },
  {
    minutes: 2,
    text: 'main.go:12] Error: failed calling webhook "check.example.com": context deadline exceeded',
  },
];

/**
 * `share` of a cluster of 500 nodes, a tenth of which are held in their drain by budgets. In an ailing one, half
 * the nodes are, three pods in four are broken and have logs, and some budgets cover a whole namespace.
 */
export function largeCluster(share, isAiling = false) {
  const some = (count, make) => Array.from({ length: Math.ceil(count * share) }, (_, index) => make(index));
  const masters = [1, 2, 3].map((number) => machine(`master-${number}`, 'done', { minutes: 320 }));
  const workers = some(497, (index) =>
    index % (isAiling ? 2 : 10)
      ? machine(`worker-${index}`, 'queued')
      : machine(`worker-${index}`, 'failed', {
          minutes: 300,
          reason: `failed to drain node: worker-${index} after 1 hour.`,
        }),
  );
  const deployments = some(10_000, (index) =>
    deployment(
      appId(index),
      { replicas: 1, labels: labelsOf(index) },
      { spec: { template: { spec: { containers: containersOf(index) } } } },
    ),
  );
  const pods = some(15_000, (index) => {
    const app = index % deployments.length;
    const options = {
      node: workers[index % workers.length].metadata.name,
      labels: labelsOf(app),
      owner: deployments[app],
      minutes: 9000,
      ...(isAiling ? AILMENTS[Math.floor(index / NAMESPACES) % AILMENTS.length] : {}),
    };
    return pod(`${appId(app)}-${hash(`pod${index}`, 8)}`, options, {
      spec: { containers: containersOf(app) },
    });
  });
  const base = platform('large', RELEASES, [...masters, ...workers], `Cluster version is ${RELEASES.to}`);
  const objects = [
    base.objects,
    clusterVersion({ startedAgo: 395, completedAgo: 309 }),
    updatedOperators(RELEASES.to, 395, 338),
    machineConfigOperator(RELEASES.to, [], 310),
    pool('master', masters, { minutes: 310 }),
    pool('worker', workers, { minutes: 335, degradedFor: 240 }),
    deployments,
    pods,
    some(1000, (index) =>
      budget(appId(index), {
        labels: isAiling && index < NAMESPACES / 2 ? { tier: 'backend' } : labelsOf(index),
        healthy: 2,
        desired: 2,
        expected: 2,
      }),
    ),
    some(10_000, (index) =>
      object(Service, appId(index), { spec: { ports: [{ port: 8080 }], selector: labelsOf(index) } }),
    ),
    some(10_000, (index) =>
      object(Route, appId(index), {
        spec: { host: `app-${index}.apps.example.com`, to: { kind: 'Service', name: `app-${index}` } },
      }),
    ),
    some(isAiling ? 0 : 40_000, (index) =>
      object(Secret, appId(index), { data: { token: hash(`secret${index}`, 1200) }, type: 'Opaque' }),
    ),
    some(isAiling ? 15_000 : 100_000, (index) =>
      event(
        pods[index % pods.length],
        'Unhealthy',
        'Readiness probe failed: HTTP probe failed with statuscode: 503',
        {
          minutes: 1 + Math.floor(index / pods.length),
        },
      ),
    ),
  ].flat();
  const logs = [...base.logs, ...(isAiling ? pods.map((each) => [each, refusals(each)]) : [])];
  return mustGather('must-gather.large', { ...base, objects, logs });
}
