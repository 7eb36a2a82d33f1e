import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { host, NEW, OLD, overlaid, upgrade } from '../../../sample-bundles/harvester-objects';
import { condition, merged, object, pod } from '../../../sample-bundles/kubernetes-objects';
import { vm, volume } from '../../../sample-bundles/longhorn-objects';
import { chart, machine, provisioned } from '../../../sample-bundles/rancher-objects';
import {
  Addon,
  AddressPool,
  Backup,
  BackupSchedule,
  Setting,
  Version,
} from '../../../src/platforms/harvester/kinds';
import { isSupportedPath } from '../../../src/platforms/harvester/versions';
import { VirtualMachine } from '../../../src/platforms/kubevirt/kinds';
import { BackingImage, LonghornNode } from '../../../src/platforms/longhorn/kinds';
import { analyse, paste } from '../../support/diagnose';
import { FIRST, idleCluster, SECOND, THIRD } from './scenes';

const version = NEW.kubernetes;
const data = (options, fields = {}) =>
  volume('shop/data', { attachedTo: FIRST, healthyOn: [FIRST], ...options }, fields);
const drifted = chart('harvester', { says: 'Modified(1) [Cluster fleet-local/local]' });

const sized = (name, cpu, memory, vms = 0) =>
  merged(host(name, NEW), {
    metadata: {
      annotations: {
        'management.cattle.io/pod-requests': JSON.stringify({
          cpu,
          memory,
          'devices.kubevirt.io/kvm': `${vms}`,
        }),
      },
    },
    status: { allocatable: { cpu: '16', memory: '64Gi' } },
  });
const asking = (id, requests) =>
  pod(id, { node: FIRST }, { spec: { containers: [{ name: 'app', resources: { requests } }] } });
const systemPod = asking('harvester-system/harvester-0', { memory: '10Gi' });
const loaded = (memory) => [
  sized(FIRST, '4', '50Gi', 3),
  sized(SECOND, '4', memory),
  sized(THIRD, '4', memory),
  systemPod,
];

const FAULTS = {
  'no-unfinished-upgrade': [upgrade({ stage: 'repo', minutes: 5 })],
  'cluster-provisioned': [provisioned({ version, isPaused: true })],
  'planner-idle': [provisioned({ version, says: 'waiting for viable init node' })],
  'charts-ready': [drifted],
  'bundles-ready': [drifted],
  'nodes-ready': [host(SECOND, NEW, { cordonedFor: 5 })],
  'kubelets-match': [host(SECOND, OLD)],
  'machines-paired': [machine('gone', { version })],
  'nodes-paired': [host('extra', NEW)],
  'machines-settled': [machine(SECOND, { version, failingProbes: ['etcd'] })],
  'addons-settled': [
    object(Addon, 'harvester-system/seeder', {
      spec: { enabled: true },
      status: { status: 'AddonDeployFailed' },
    }),
  ],
  'witness-node': [host(SECOND, NEW, { labels: { 'node-role.harvesterhci.io/witness': 'true' } })],
  'volumes-healthy': [data({})],
  'no-single-replica': [data({ replicas: 1 })],
  'no-idle-attachment': [data({}, { status: { kubernetesStatus: { workloadsStatus: [] } } })],
  'backing-image-copies': [
    object(BackingImage, 'longhorn-system/ubuntu', { spec: { minNumberOfCopies: 0 } }),
  ],
  'no-longhorn-eviction': [
    object(LonghornNode, `longhorn-system/${FIRST}`, {
      spec: { disks: { main: { evictionRequested: true } } },
    }),
  ],
  'vms-migratable': [
    vm('default/db', FIRST, { spec: { domain: { devices: { hostDevices: [{ name: 'nic' }] } } } }),
  ],
  'no-pending-hotplug': [
    object(VirtualMachine, 'default/db', { status: { volumeRequests: [{ addVolumeOptions: {} }] } }),
  ],
  'no-backup-running': [object(Backup, 'default/nightly', { status: { readyToUse: false } })],
  'backups-suspended': [object(BackupSchedule, 'default/nightly', { spec: { suspend: false } })],
  'pods-ready': [pod('default/app', { node: FIRST, waiting: 'CrashLoopBackOff' })],
  'room-for-vms': loaded('45Gi'),
  'room-for-instance-managers': [
    loaded('1Gi'),
    sized(FIRST, '15', '1Gi'),
    asking('longhorn-system/instance-manager-1', { cpu: '1920m' }),
  ],
  'supported-path': [object(Version, 'harvester-system/v1.5.0')],
  'disk-space': [host(SECOND, NEW, { conditions: [condition('DiskPressure', true)] })],
  'backup-target-refresh': [
    object(Setting, 'server-version', { value: 'v1.4.1' }),
    object(Setting, 'backup-target', { value: '{"endpoint":"nfs://a"}' }),
  ],
  'storage-network-addresses': [
    object(Setting, 'storage-network', { value: '{"range":"10.1.0.0/29"}' }),
    object(AddressPool, 'kube-system/10.1.0.0-29', {
      spec: { range: '10.1.0.0/29', allocations: { 1: {}, 2: {}, 3: {}, 4: {} } },
    }),
  ],
};

describe('readiness', () => {
  const results = async (given, version?) => {
    const { analysis } = await analyse(given);
    const { checks } = await analysis.readiness(0, version);
    return (result) =>
      checks
        .filter((check) => check.id.startsWith('harvester/') && check.result === result)
        .map(({ id }) => id.slice('harvester/'.length));
  };

  test('fails nothing on a sound cluster, and does not pass what it has not seen', async () => {
    const having = await results(idleCluster, 'v1.4.0');
    expect(having('failed')).toEqual([]);
    expect(having('passed')).toEqual(
      expect.arrayContaining(['nodes-ready', 'machines-paired', 'planner-idle', 'supported-path']),
    );
    expect(having('not-checked')).toEqual(
      expect.arrayContaining(['volumes-healthy', 'vms-migratable', 'disk-space', 'certificates']),
    );
  });

  test.each(Object.entries(FAULTS))('fails %s when its fault is there', async (id, fault) => {
    expect((await results(overlaid(idleCluster, ...fault)))('failed')).toContain(id);
  });

  test.each([
    ['passed', 'install:\n  managementinterface:\n    method: dhcp\n'],
    ['failed', 'install:\n  networks:\n    harvester-mgmt:\n      method: dhcp\n'],
    ['not-checked', undefined],
  ])("the schema of a v1.6 node's harvester.config is %s", async (result, config) => {
    const node = merged(host(FIRST, NEW), { status: { nodeInfo: { osImage: 'Harvester v1.6.1' } } });
    const having = await results([
      paste(
        dump({ apiVersion: 'v1', kind: 'List', items: JSON.parse(JSON.stringify([node])) }),
        'bundle/yamls/cluster/v1/nodes.yaml',
      ),
      config && paste(config, `bundle/nodes/${FIRST}/configs/oem/harvester.config`),
    ]);
    expect(having(result)).toContain('install-config');
  });

  test('counts only the VMs of a node against the room on the others', async () => {
    expect((await results(overlaid(idleCluster, loaded('43Gi'))))('passed')).toContain('room-for-vms');
    expect((await results(idleCluster))('not-checked')).toContain('room-for-vms');
  });

  test('fails a volume that is plugged only into the running instance', async () => {
    const volumes = [{ name: 'extra', persistentVolumeClaim: { claimName: 'extra', hotpluggable: true } }];
    const failed = async (own) =>
      (
        await results([
          idleCluster,
          vm('default/db', FIRST, { spec: { volumes } }),
          object(VirtualMachine, 'default/db', { spec: { template: { spec: { volumes: own } } } }),
        ])
      )('failed');
    expect(await failed([{ name: 'root' }])).toContain('no-pending-hotplug');
    expect(await failed(volumes)).not.toContain('no-pending-hotplug');
  });

  test('warns of a backing image with fewer than three copies, without failing', async () => {
    const { analysis } = await analyse([
      idleCluster,
      object(BackingImage, 'longhorn-system/leap', { spec: { minNumberOfCopies: 1 } }),
    ]);
    const { checks } = await analysis.readiness(0);
    expect(checks.find(({ id }) => id === 'harvester/backing-image-copies')).toMatchObject({
      result: 'passed',
      detail: expect.stringContaining('kept of leap'),
    });
  });

  test.each([
    ['v1.1.2', 'v1.2.1', true],
    ['v1.2.1', 'v1.3.1', false],
    ['v1.6.1', 'v1.7.0', true],
    ['v1.5.2', 'v1.7.0', false],
    ['v1.7.0', 'v1.6.1', false],
    ['v1.9.0', 'v1.10.0', undefined],
  ])('the path from %s to %s: %s', (from, to, isSupported) =>
    expect(isSupportedPath(from, to)).toBe(isSupported),
  );
});
