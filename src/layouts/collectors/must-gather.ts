import { earliest, latest } from '../../model/duration';
import { Node } from '../../model/kinds';
import { kindKey } from '../../model/ref';
import type { Missing } from '../../model/report';
import { kindNamed } from '../../readers/kind-names';
import { ClusterOperator, ClusterVersion, MachineConfigPool } from '../../model/openshift-kinds';
import { ignored, type Layout, log, type Resources, resources } from '../layout';
import { kindsSeen } from '../objects';
import type { Parts } from '../path-pattern';
import type { Root } from '../root';
import { timeIn } from '../times';
import type { CollectorError } from '../types';

const TREE = '(cluster-scoped-resources/*/**.yaml|namespaces/*/**.(yaml|log))';
const BESIDE_TREE =
  'event-filter.html|must-gather.logs|host_service_logs/*/*.log|etcd_info/*.json|monitoring/(alerts|prometheus/rules).json';

/** These have a file each, and a full must-gather asks for all of them. */
const GATHERED_IN_FULL = [Node, ClusterVersion, ClusterOperator, MachineConfigPool];

const GATHER_ERROR = /\berror(:| running| from server)|\bDisk usage exceeds|\btimed out\b/i;

const typed = ({ plural, group }: Parts): Resources => ({
  kind: kindNamed(group === 'core' ? `${plural}` : `${plural}.${group}`),
});
const listed = (parts: Parts): Resources => ({ ...typed(parts), isList: true });

function gapsOf(errors: CollectorError[], isInterrupted: boolean): Missing[] {
  const says = (text: string): boolean => errors.some(({ message }) => message.includes(text));
  const why = says('Disk usage exceeds')
    ? 'The gather was stopped when its volume filled up, so files are missing or cut off.'
    : says('Error running must-gather collection')
      ? 'The gather pod did not run to its end, so the client collected only a few objects itself.'
      : isInterrupted && 'Its timestamp file has a start and no end, so it was interrupted.';
  const command = 'oc adm inspect clusterversion,clusteroperators,nodes,machineconfigpools';
  return why ? [{ what: 'The rest of the must-gather', why, command }] : [];
}

/** The folder above the image folders has no tree of its own, and is stamped by the client. */
const isMustGather = (root: Root): boolean => root.has('version|gather.logs|must-gather.logs');

/** `oc adm must-gather` and `oc adm inspect`, which write the same tree. */
export const mustGather: Layout = {
  id: 'must-gather',
  marker: `${TREE}|${BESIDE_TREE}`,
  // A repository of manifests can have a folder called namespaces too.
  confirm: (root) =>
    root.has(
      `${BESIDE_TREE}|timestamp|cluster-scoped-resources/**|namespaces/*/(core|pods|apps|policy|*.*)/**`,
    ),
  keeps: '(insights-data|namespaces|cluster-scoped-resources|nodes/*/sysinfo.tgz)/**',
  routes: [
    log('namespaces/{namespace}/pods/{pod}/{container}/*/logs/(current|(?<previous>previous))*'),
    log('namespaces/{namespace}/pods/{pod}/{container}/*/logs/(?<rotated>rotated)/*'),
    resources('namespaces/{namespace}/{group}/{plural}.yaml', (parts) =>
      parts.group === 'pods' ? {} : listed(parts),
    ),
    resources('namespaces/{namespace}/pods/*/*.yaml'),
    resources('namespaces/{namespace}/{group}/{plural}/*.yaml', typed),
    resources('namespaces/*/*.yaml'),
    resources('cluster-scoped-resources/{group}/{plural}.yaml', listed),
    resources('cluster-scoped-resources/{group}/{plural}/*.yaml', typed),
    log('host_service_logs/*/{unit}_service.log'),
    log('nodes/{node}/*_logs_{unit}(.log)?'),
    log('nodes/{node}/dmesg', () => ({ unit: 'kernel' })),
    log('machine_config_termination_logs/{node}/**', () => ({
      namespace: 'openshift-machine-config-operator',
      container: 'machine-config-daemon',
      isPrevious: true,
    })),
    ignored(
      'event-filter.html|timestamp|version|(must-)?gather.logs|aggregated-discovery-*|camgi.html|**.stderr',
      // Insights archives in a must-gather are from earlier hours, and would bring back what has passed.
      '(insights-data|audit_logs|nodes|machine_config_ondisk|ingress_controllers|network_logs)/**',
      'monitoring/(prometheus/*/|prometheus/status/|alertmanager/|metrics/)**',
    ),
  ],
  async facts(root, sightings) {
    const stamps = (await root.lines('timestamp')).flatMap((line) => timeIn(line) ?? []);
    const collectorErrors = [
      ...(await root.errorsIn('(must-)?gather.logs', GATHER_ERROR)),
      ...(await root.errorsIn('**.stderr', GATHER_ERROR)),
    ];
    const hasTree = root.has(TREE);
    const isInterrupted = stamps.length === 1 && root.has('must-gather.logs');
    const gaps = gapsOf(collectorErrors, isInterrupted);
    const present = kindsSeen(GATHERED_IN_FULL, sightings);
    const isFull = isMustGather(root) && present.includes(kindKey(ClusterVersion));
    return {
      layouts: isMustGather(root) || !hasTree ? ['must-gather'] : ['inspect'],
      startedAt: earliest(stamps),
      capturedAt: latest(stamps),
      collectorErrors,
      gaps,
      isInterrupted: gaps.length > 0,
      isListed: (kind) => isFull && present.includes(kindKey(kind)),
    };
  },
};
