import { command } from '../../../diagnosis/command';
import { outcomeOf } from '../../../diagnosis/outcome';
import type { ReadinessCheck } from '../../../diagnosis/platform';
import { listed } from '../../../diagnosis/prose';
import { DAY } from '../../../model/duration';
import { Node } from '../../../model/kinds';
import { compareVersions, parseVersion } from '../../../model/version';
import { isControlPlane } from '../../kubernetes/nodes';
import { InstanceManager } from '../../longhorn/kinds';
import { probeCertificateExpired } from '../../rancher/signals';
import { AddressPool, Setting } from '../kinds';
import { installedVersion, isSupportedPath } from '../versions';
import { harvesterCheck } from './survey';

export const hostChecks: ReadinessCheck[] = [
  harvesterCheck(
    'supported-path',
    'The target can be reached in one step',
    ({ graph }, { version: target }) => {
      const { version, proof } = installedVersion(graph);
      const isSupported = isSupportedPath(version, target);
      if (isSupported === undefined) {
        const detail = !target
          ? 'No target version is known.'
          : !version
            ? 'The installed version is not in the input.'
            : `The table of paths does not cover ${version} to ${target}.`;
        return { result: 'not-checked', detail };
      }
      return {
        result: isSupported ? 'passed' : 'failed',
        detail: `${version} to ${target} is ${isSupported ? 'a' : 'not a'} supported path.`,
        evidence: [proof],
      };
    },
  ),
  harvesterCheck('disk-space', 'Every node has room for the new images', ({ graph }) => {
    const pressed = graph.all(Node).filter((node) => node.condition('DiskPressure')?.isTrue);
    const run = command`df -h /usr/local`;
    return pressed.length
      ? {
          result: 'failed',
          detail: `The kubelet reports DiskPressure on ${listed(pressed.map(({ name }) => name))}.`,
          evidence: pressed.map((node) => node.condition('DiskPressure')),
          command: run,
        }
      : {
          result: 'not-checked',
          detail:
            'A bundle does not show disk usage. Each node needs 30 GiB free, and must stay under 85% with 13 GiB more.',
          command: run,
        };
  }),
  harvesterCheck('certificates', 'No control-plane certificate is about to expire', (context) => {
    const run = command`openssl x509 -noout -enddate -in /var/lib/rancher/rke2/server/tls/kube-scheduler/kube-scheduler.crt`;
    const expired = context.signals.all(probeCertificateExpired).filter((hit) => context.isCurrent(hit));
    if (expired.length)
      return {
        result: 'failed',
        detail: 'A probe fails on an expired certificate.',
        evidence: expired,
        command: run,
      };
    const old = context.graph
      .all(Node)
      .filter(
        (node) =>
          isControlPlane(node) && (context.age(node.at('metadata.creationTimestamp')) ?? 0) > 355 * DAY,
      );
    const warning = old.length
      ? ` They last one year, and ${listed(old.map(({ name }) => name))} joined about that long ago or more.`
      : '';
    return {
      result: 'not-checked',
      detail: `A bundle does not hold the certificates.${warning}`,
      command: run,
    };
  }),
  harvesterCheck('backup-target-refresh', 'The backup target has a refresh interval', ({ graph }) => {
    if (!/^v?1\.4\.[12]\b/.test(installedVersion(graph).version ?? '')) return undefined;
    const setting = graph.get(Setting, 'backup-target');
    if (!setting) return { result: 'not-checked', detail: 'The backup-target setting is not in the input.' };
    const value = setting.at('value');
    const isFine =
      !/"endpoint":\s*"[^"]/.test(value.text ?? '') ||
      /"refreshIntervalInSeconds":\s*[1-9]/.test(value.text ?? '');
    return isFine
      ? { result: 'passed', detail: 'It has one, or no target is set.', evidence: [setting] }
      : { result: 'failed', detail: 'refreshIntervalInSeconds is 0 or not set.', evidence: [setting] };
  }),
  harvesterCheck(
    'storage-network-addresses',
    'The storage network has addresses for a second set of instance managers',
    ({ graph, kubectl }) => {
      const value = graph.get(Setting, 'storage-network')?.at('value');
      const range = /"range":\s*"([\d.]+\/(\d+))"/.exec(value?.text ?? '');
      if (!value || !range) return undefined;
      const pool = graph.all(AddressPool).find((each) => each.at('spec.range').text === range[1]);
      const run = kubectl`-n kube-system get ippools.whereabouts.cni.cncf.io -o yaml`;
      if (!pool)
        return {
          result: 'not-checked',
          detail: "The network's address pool is not in the input.",
          command: run,
        };
      const excluded = [
        ...(/"exclude":\s*\[([^\]]*)/.exec(value.text ?? '')?.[1] ?? '').matchAll(/\/(\d+)/g),
      ];
      const size = (prefix: string | undefined): number => 2 ** (32 - Number(prefix));
      const used = pool.at('spec.allocations').entries.length;
      const free = size(range[2]) - 2 - used - excluded.reduce((sum, [, prefix]) => sum + size(prefix), 0);
      // Every Longhorn pod that holds an address now is started again beside the old one.
      const needed = Math.max(used, graph.all(InstanceManager).length);
      return {
        result: free >= needed ? 'passed' : 'failed',
        detail: `About ${Math.max(0, free)} are free, and ${needed} are needed.`,
        evidence: [value],
        command: run,
      };
    },
  ),
  harvesterCheck(
    'install-config',
    "Each node's /oem/harvester.config has the current schema",
    ({ graph }) => {
      if (parseVersion(installedVersion(graph).version)?.minor !== 6) return undefined;
      const configs = graph.input.installConfigs ?? [];
      const faults = configs
        .filter(({ keys }) => keys.includes('networks') && !keys.includes('managementinterface'))
        .map(({ node }) => ({
          text: `node ${node} has the schema of v1.0, from which v1.7 cannot set up its network`,
          proof: graph.get(Node, node),
        }));
      const read = configs.filter(({ keys }) => keys.includes('managementinterface')).map(({ node }) => node);
      const isComplete = graph.isListed(Node) && graph.all(Node).every(({ name }) => read.includes(name));
      return outcomeOf(
        faults,
        isComplete && 'Each names its management interface.',
        'that file of every node',
        command`grep managementinterface /oem/harvester.config`,
      );
    },
  ),

  harvesterCheck(
    'host-files',
    "The nodes' boot configuration and state partition fit the new release",
    ({ graph }, { version }) => {
      const minor =
        parseVersion(version)?.minor ?? (parseVersion(installedVersion(graph).version)?.minor ?? 0) + 1;
      if (compareVersions(`1.${minor}`, '1.6') < 0) return undefined;
      return {
        result: 'not-checked',
        detail: `Harvester's pre-check script verifies that each node has /oem/90_custom.yaml, which bundles leave out${minor > 6 ? ', that COS_STATE has 15 GB, and that Secret local-kubeconfig is labelled' : ''}.`,
        command: command`lsblk -o NAME,LABEL,SIZE; ls -l /oem`,
      };
    },
  ),
];
