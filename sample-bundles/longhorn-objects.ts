import type { JsonObject } from '../src/model/json';
import { Instance } from '../src/platforms/kubevirt/kinds';
import { Engine, InstanceManager, LonghornSetting, Replica, Volume } from '../src/platforms/longhorn/kinds';
import { hash } from './hash';
import { ago, type ApiObject, budget, condition, merged, object, pod } from './kubernetes-objects';

export const managerName = (node: string): string => `instance-manager-${hash(node, 32)}`;

export const volumeName = (claim: string): string =>
  `pvc-${hash(claim, 32).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}`;

export const longhornSetting = (name: string, value: string): ApiObject =>
  object(LonghornSetting, `longhorn-system/${name}`, { value });

/** A node's InstanceManager, with its pod and its budget. */
export function instanceManager(node: string, engines: string[] = []): ApiObject[] {
  const id = `longhorn-system/${managerName(node)}`;
  const labels = { 'longhorn.io/component': 'instance-manager', 'longhorn.io/node': node };
  const instanceEngines = Object.fromEntries(
    engines.map((name) => [name, { status: { state: 'running', type: 'engine' } }]),
  );
  const manager = object(InstanceManager, id, {
    spec: { nodeID: node, type: 'aio' },
    status: { currentState: 'running', instanceEngines },
  });
  return [
    manager,
    pod(id, {
      node,
      labels,
      owner: manager,
      container: 'instance-manager',
      image: 'longhornio/longhorn-instance-manager:v1.6.2',
    }),
    budget(id, { labels, healthy: 1, desired: 1, expected: 1 }),
  ];
}

export function engine(claim: string, node: string, index = 0, fields: JsonObject = {}): ApiObject {
  const base = object(Engine, `longhorn-system/${volumeName(claim)}-e-${index}`, {
    spec: { nodeID: node, volumeName: volumeName(claim) },
    status: { currentState: 'running', instanceManagerName: managerName(node) },
  });
  return merged(base, fields);
}

interface VolumeOptions {
  attachedTo: string;
  /** The nodes of its healthy replicas. */
  healthyOn: string[];
  /** The node of a replica that has never been healthy. */
  emptyOn?: string;
  replicas?: number;
  conditions?: JsonObject[];
}

/** The Volume of a claim 'namespace/name', with its engine and replicas. */
export function volume(claim: string, options: VolumeOptions, fields: JsonObject = {}): ApiObject[] {
  const {
    attachedTo,
    healthyOn,
    emptyOn,
    replicas = 3,
    conditions = [condition('Scheduled', true)],
  } = options;
  const [namespace, pvcName] = claim.split('/');
  const name = volumeName(claim);
  const base = object(Volume, `longhorn-system/${name}`, {
    spec: { numberOfReplicas: replicas, size: '42949672960' },
    status: {
      conditions,
      currentNodeID: attachedTo,
      kubernetesStatus: {
        namespace,
        pvcName,
        workloadsStatus: [{ podName: `virt-launcher-${pvcName}-k2x9d`, podStatus: 'Running' }],
      },
      robustness: healthyOn.length < replicas ? 'degraded' : 'healthy',
      state: 'attached',
    },
  });
  const replica = (node: string): ApiObject =>
    object(Replica, `longhorn-system/${name}-r-${hash(claim + node, 8)}`, {
      spec: {
        diskID: `disk-${node}`,
        failedAt: '',
        healthyAt: node === emptyOn ? '' : ago(9000),
        nodeID: node,
        volumeName: name,
      },
      status: { currentState: 'running', instanceManagerName: managerName(node) },
    });
  return [
    merged(base, fields),
    engine(claim, attachedTo),
    ...[...healthyOn, ...(emptyOn ? [emptyOn] : [])].map(replica),
  ];
}

export function vm(id: string, node: string, fields: JsonObject = {}): ApiObject {
  const base = object(Instance, id, {
    metadata: { labels: { 'kubevirt.io/nodeName': node } },
    spec: { domain: { devices: { disks: [{ name: 'root' }] } }, evictionStrategy: 'LiveMigrate' },
    status: {
      conditions: [condition('Ready', true), condition('LiveMigratable', true)],
      nodeName: node,
      phase: 'Running',
    },
  });
  return merged(base, fields);
}
