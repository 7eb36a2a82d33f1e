import type { JsonObject } from '../src/model/json';
import { DaemonSet, ReplicaSet } from '../src/model/kinds';
import { Infrastructure } from '../src/model/openshift-kinds';
import { MACHINE_CONFIG_NAMESPACE, VERSION_NAMESPACE } from '../src/platforms/openshift/kinds';
import { hash } from './hash';
import {
  type ApiObject,
  budget,
  deployment,
  event,
  merged,
  object,
  pod,
  workload,
} from './kubernetes-objects';
import { type Gathered, repeated } from './must-gather';
import {
  clusterOperator,
  componentImage,
  daemonPod,
  type Releases,
  renderedConfig,
} from './openshift-objects';

// What every sample has around its story: a working platform, and the noise that real ones make.

/** In the order of an upgrade. */
const OPERATORS = [
  'config-operator',
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'machine-api',
  'authentication',
  'cloud-credential',
  'cluster-autoscaler',
  'console',
  'image-registry',
  'ingress',
  'insights',
  'marketplace',
  'monitoring',
  'node-tuning',
  'openshift-apiserver',
  'openshift-controller-manager',
  'openshift-samples',
  'operator-lifecycle-manager',
  'service-ca',
  'storage',
  'network',
  'dns',
  'machine-config',
];

/** Every operator but machine-config, having finished one after another between the two times. */
export function updatedOperators(version: string, from: number, until: number): ApiObject[] {
  const names = OPERATORS.slice(0, -1);
  return names.map((name, index) =>
    clusterOperator(name, version, {
      minutes: Math.round(from - ((from - until) * (index + 1)) / names.length),
    }),
  );
}

export const machineConfigOperator = (
  version: string,
  conditions: JsonObject[],
  minutes?: number,
): ApiObject =>
  clusterOperator('machine-config', version, { conditions, minutes, namespaces: [MACHINE_CONFIG_NAMESPACE] });

function deployed(id: string, nodes: string[]): ApiObject[] {
  const name = id.replace(/.*\//, '');
  const labels = { app: name };
  const owner = deployment(id, { replicas: nodes.length, labels });
  const replicaSet = workload(ReplicaSet, `${id}-${hash(id, 9)}`, { replicas: nodes.length, labels, owner });
  const pods = nodes.map((node) =>
    pod(`${id}-${hash(id, 9)}-${hash(id + node, 5)}`, {
      node,
      labels,
      owner: replicaSet,
      container: name,
      image: componentImage(name),
      minutes: 400,
    }),
  );
  return [...pods, replicaSet, owner];
}

function withHardware(node: ApiObject, index: number): ApiObject {
  const resources = { cpu: '8', memory: '32Gi', pods: '250' };
  return merged(node, {
    status: {
      addresses: [{ address: `192.0.2.${10 + index}`, type: 'InternalIP' }],
      allocatable: resources,
      capacity: resources,
    },
  });
}

function etcdInfo(masters: string[]): Gathered['files'] {
  const members = masters.map((name, index) => ({
    name,
    ID: 1001 + index,
    url: `https://192.0.2.${10 + index}`,
  }));
  const json = (name: string, value: unknown): [string, string] => [
    `etcd_info/${name}.json`,
    `${JSON.stringify(value)}\n`,
  ];
  return [
    json('alarm_list', {}),
    json(
      'endpoint_health',
      members.map(({ url }) => ({ endpoint: `${url}:2379`, health: true, took: '11.2ms' })),
    ),
    json(
      'endpoint_status',
      members.map(({ url }) => ({
        Endpoint: `${url}:2379`,
        Status: { dbSize: 131_072_000, dbSizeInUse: 88_080_384, leader: 1001 },
      })),
    ),
    json('member_list', {
      members: members.map(({ ID, name, url }) => ({
        ID,
        name,
        peerURLs: [`${url}:2380`],
        clientURLs: [`${url}:2379`],
      })),
    }),
  ];
}

/** The platform of a cluster with these nodes, masters first. Its movable pods avoid cordoned nodes. */
export function platform(name: string, releases: Releases, nodes: ApiObject[], progress: string): Gathered {
  const names = nodes.map(({ metadata }) => metadata.name);
  const masters = names.filter((node) => node.startsWith('master'));
  const open = nodes
    .filter(({ spec }) => !(spec as JsonObject).unschedulable)
    .map(({ metadata }) => metadata.name);
  const workers = open.filter((node) => node.startsWith('worker'));
  const home = open.slice(0, 1);
  const versionOperator = deployed(`${VERSION_NAMESPACE}/cluster-version-operator`, home);
  const routers = deployed('openshift-ingress/router-default', workers.slice(0, 2));
  const etcd = masters.map((node) =>
    pod(`openshift-etcd/etcd-${node}`, {
      node,
      container: 'etcd',
      image: componentImage('etcd'),
      labels: { app: 'etcd' },
      annotations: { 'kubernetes.io/config.mirror': hash(node) },
      minutes: 400,
    }),
  );
  const daemons = {
    desiredNumberScheduled: names.length,
    numberAvailable: names.length,
    numberReady: names.length,
    updatedNumberScheduled: names.length,
  };
  const versionLog = repeated(120, 0, 45, (index) => [
    {
      text: `sync_worker.go:987] Running sync for clusteroperator "${OPERATORS[index % OPERATORS.length]}" (${40 + (index % 25) * 27} of 863)`,
    },
    {
      text: `sync_worker.go:1007] Done syncing for clusteroperator "${OPERATORS[index % OPERATORS.length]}" (${40 + (index % 25) * 27} of 863)`,
    },
    ...(index % 8 === 0 ? [{ text: `status.go:171] Synchronizing status: ${progress}` }] : []),
    ...(index % 40 === 7
      ? [
          {
            level: 'W' as const,
            text: 'reflector.go:456] watch of *v1.ConfigMap ended with: too old resource version: 48211 (48977)',
          },
        ]
      : []),
  ]);
  const etcdLog = repeated(120, 0, 300, (index) => [
    {
      text: `kvstore_compaction.go:66] finished scheduled compaction at ${4_821_100 + index * 2210} (took ${40 + (index % 7) * 9}ms)`,
    },
  ]);
  return {
    objects: [
      object(Infrastructure, 'cluster', {
        status: {
          apiServerURL: `https://api.${name}.example.com:6443`,
          controlPlaneTopology: 'HighlyAvailable',
          infrastructureName: `${name}-${hash(name, 5)}`,
          platformStatus: { type: 'VSphere' },
        },
      }),
      ...nodes.map(withHardware),
      ...['master', 'worker'].flatMap((pool) =>
        [releases.from, releases.to].map((release) => renderedConfig(pool, release)),
      ),
      ...names.map(daemonPod),
      object(DaemonSet, `${MACHINE_CONFIG_NAMESPACE}/machine-config-daemon`, {
        spec: { selector: { matchLabels: { 'k8s-app': 'machine-config-daemon' } } },
        status: daemons,
      }),
      ...versionOperator,
      ...routers,
      budget('openshift-ingress/router-default', {
        labels: { app: 'router-default' },
        maxUnavailable: '50%',
        healthy: 2,
        desired: 1,
        expected: 2,
      }),
      ...deployed('openshift-image-registry/image-registry', workers.slice(-2)),
      ...deployed('openshift-monitoring/prometheus-operator', home),
      ...deployed('openshift-console/console', open.slice(0, 2)),
      ...etcd,
      ...routers.slice(0, 1).map((router) =>
        event(router, 'Unhealthy', 'Startup probe failed: HTTP probe failed with statuscode: 500', {
          minutes: 95,
          count: 3,
        }),
      ),
    ],
    logs: [
      ...versionOperator.slice(0, 1).map((owner): Gathered['logs'][number] => [owner, versionLog]),
      ...etcd.map((owner): Gathered['logs'][number] => [owner, etcdLog]),
    ],
    files: etcdInfo(masters),
  };
}
