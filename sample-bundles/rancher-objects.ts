import type { JsonObject } from '../src/model/json';
import { Secret } from '../src/model/kinds';
import { Cluster, Machine } from '../src/platforms/capi/kinds';
import { Bundle, ControlPlane, ManagedChart, ProvisioningCluster } from '../src/platforms/rancher/kinds';
import { Plan } from '../src/platforms/suc/kinds';
import { hash } from './hash';
import { ago, type ApiObject, merged, object } from './kubernetes-objects';

const PROBES = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet'];

/** What Rancher asks of Harvester before and after a drain, and what Harvester answers. */
const HOOK_REQUEST = JSON.stringify({
  enabled: true,
  force: true,
  postDrainHooks: [{ annotation: 'harvesterhci.io/post-hook' }],
  preDrainHooks: [{ annotation: 'harvesterhci.io/pre-hook' }],
});

/** Rancher's controllers stamp a condition's last update, not its transition. */
export const stamped = (type: string, status: string, minutes: number, fields: JsonObject = {}): JsonObject =>
  merged({}, { lastUpdateTime: ago(minutes), status, type, ...fields });

export const machineName = (node: string): string => `custom-${hash(node, 12)}`;

interface PlannerOptions {
  /** 'namespace/name' */
  id?: string;
  version: string;
  /** The planner's message. Without one it is idle. */
  says?: string;
  minutes?: number;
  isPaused?: boolean;
}

/** The three objects that stand for one provisioned cluster. */
export function provisioned({
  id = 'fleet-local/local',
  version,
  says,
  minutes = 600,
  isPaused,
}: PlannerOptions): ApiObject[] {
  const state = (type: string): JsonObject =>
    says
      ? stamped(type, 'Unknown', minutes, { message: says, reason: 'Waiting' })
      : stamped(type, 'True', minutes);
  return [
    object(ProvisioningCluster, id, {
      spec: { kubernetesVersion: version, rkeConfig: {} },
      status: { conditions: [stamped('Ready', 'True', 9000), state('Updated')] },
    }),
    object(ControlPlane, id, {
      spec: { kubernetesVersion: version },
      status: { conditions: [state('Ready')] },
    }),
    object(Cluster, id, {
      spec: { paused: isPaused },
      status: { observedGeneration: 46, phase: says ? 'Provisioning' : 'Provisioned' },
    }),
  ];
}

interface MachineOptions {
  /** 'namespace/name' */
  cluster?: string;
  version: string;
  failingProbes?: string[];
  /** Keys of the plan Secret's annotations, each set to the hook request. */
  marks?: string[];
}

/** A Machine and its plan Secret. */
export function machine(node: string, options: MachineOptions, fields: JsonObject = {}): ApiObject[] {
  const { cluster = 'fleet-local/local', version, failingProbes = [], marks = [] } = options;
  const [namespace, clusterName] = cluster.split('/');
  const name = machineName(node);
  const probes = PROBES.map((probe) => [
    probe,
    failingProbes.includes(probe) ? { failureCount: 2 } : { healthy: true },
  ]);
  const base = object(Machine, `${namespace}/${name}`, {
    metadata: { labels: { 'rke.cattle.io/control-plane-role': 'true', 'rke.cattle.io/etcd-role': 'true' } },
    spec: { clusterName },
    status: {
      nodeInfo: { kubeletVersion: version },
      nodeRef: { kind: 'Node', name: node },
      phase: 'Running',
    },
  });
  const secret = object(Secret, `${namespace}/${name}-machine-plan`, {
    data: { 'failure-count': btoa('0'), 'probe-statuses': btoa(JSON.stringify(Object.fromEntries(probes))) },
    metadata: {
      annotations: Object.fromEntries(marks.map((mark) => [mark, HOOK_REQUEST])),
      labels: { 'rke.cattle.io/machine-name': name },
    },
    type: 'rke.cattle.io/machine-plan',
  });
  return [merged(base, fields), secret];
}

interface ChartOptions {
  version?: string;
  /** Fleet's message: 'ErrApplied(1) [Cluster fleet-local/local: ...]'. Without one it is ready. */
  says?: string;
  minutes?: number;
  isPaused?: boolean;
}

/** A ManagedChart and its Bundle. */
export function chart(
  name: string,
  { version, says, minutes = 600, isPaused }: ChartOptions = {},
): ApiObject[] {
  const status = {
    conditions: [stamped('Ready', says ? 'False' : 'True', minutes, { message: says })],
    display: { readyClusters: says ? '0/1' : '1/1', state: says?.split('(')[0] },
  };
  const defaultNamespace = name.startsWith('harvester') ? 'harvester-system' : 'cattle-system';
  return [
    object(ManagedChart, `fleet-local/${name}`, {
      spec: { chart: name, defaultNamespace, paused: isPaused, version },
      status,
    }),
    object(Bundle, `fleet-local/mcc-${name}`, {
      spec: { defaultNamespace, helm: { releaseName: name, version } },
      status,
    }),
  ];
}

export const PLAN_HASH = hash('plan', 56);

export function plan(
  id: string,
  { applying, minutes }: { applying?: string; minutes: number },
  fields: JsonObject = {},
): ApiObject {
  const complete = applying
    ? stamped('Complete', 'False', minutes, { reason: 'SyncJob' })
    : stamped('Complete', 'True', minutes);
  const base = object(Plan, id, {
    metadata: { creationTimestamp: ago(minutes) },
    spec: {
      concurrency: 1,
      nodeSelector: { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'Exists' }] },
    },
    status: {
      applying: applying && [applying],
      conditions: [stamped('LatestResolved', 'True', minutes), complete],
      latestHash: PLAN_HASH,
    },
  });
  return merged(base, fields);
}
