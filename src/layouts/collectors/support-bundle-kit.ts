import { isObject, valueAt } from '../../model/json';
import { RECORD_GROUP } from '../../model/records';
import { Node } from '../../model/kinds';
import type { Missing } from '../../model/report';
import { isClusterScoped, kindNamed } from '../../readers/kind-names';
import { parseValue } from '../../readers/structured/parse';
import { ignored, type Layout, log, type LogDetails, type Resources, resources } from '../layout';
import { isOfKind, nameOf } from '../objects';
import type { Parts } from '../path-pattern';
import type { Root } from '../root';
import { timeIn } from '../times';
import type { ClusterInput, Sighting } from '../types';
import { undoNullSubstitution } from './null-substitution';

const ERROR_LOG = 'bundleGenerationError.log';
/** Every bundle says this of the kinds that cannot be listed. */
const REAL_ERROR = /^(?!.*the server (does not allow this method|could not find the requested resource)).*\S/;

/** Every such cluster has these, so without a file they were left out. */
const LEFT_OUT = ['Secret', 'Setting', 'CustomResourceDefinition', 'Node', 'Namespace'];

const listed = ({ plural, group }: Parts): Resources => ({
  kind: kindNamed(group ? `${plural}.${group}` : `${plural}`),
  // Only the Secrets of one type are collected.
  isList: plural !== 'secrets',
});

function nodeLog({ node, name = '', rotated }: Parts, root: Root): LogDetails {
  const unit = name.replace(/-service$/, '').replace(/^dmesg$/, 'kernel');
  // Longhorn's node collector runs `journalctl -r`, but copies the kubelet's file on RKE2.
  const isLonghorn = root.files.has(`nodes/${node}.zip/${node}/hostinfos/hostinfo`);
  const kubeletLog = root.files.get(`nodes/${node}.zip/${node}/logs/kubelet.log`);
  const isJournal =
    name.endsWith('-service') ||
    (name === 'kubelet' && !/^[IWEF]\d{4} /.test(kubeletLog?.lastLines[0] ?? ''));
  return {
    unit,
    isRotated: rotated ? true : undefined,
    isNewestFirst: (isLonghorn && isJournal) || undefined,
  };
}

function nodesWithoutLogs(root: Root, sightings: Sighting[]): Missing[] {
  const answered = new Set(root.find('nodes/{node}(.zip)?/**').map(({ parts }) => parts.node));
  const nodes = sightings.filter(({ object }) => isOfKind(object.value, Node));
  const silent = nodes
    .flatMap(({ object }) => nameOf(object.value) ?? [])
    .filter((node) => !answered.has(node));
  if (silent.length === 0) return [];
  return [
    {
      what: `The system logs of ${silent.length === 1 ? 'node' : 'nodes'} ${silent.slice(0, 5).join(', ')}${silent.length > 5 ? ' and others' : ''}`,
      why: 'The bundle has no archive for a node that does not answer its collector in time, which is often the broken one. Run this on the node.',
      command: 'journalctl --no-pager -u rke2-server -u rke2-agent -u rancher-system-agent -u k3s -u kubelet',
    },
  ];
}

function installKeys(config: string[]): string[] {
  try {
    const install = valueAt(parseValue(config.join('\n'), 'yaml'), ['install']);
    return isObject(install) ? Object.keys(install).map((key) => key.toLowerCase()) : [];
  } catch {
    // A file that was edited into nonsense shows nothing.
    return [];
  }
}

const installConfigs = (root: Root): Promise<ClusterInput['installConfigs']> =>
  Promise.all(
    root
      .find('nodes/{node}(.zip)?/(*/)?configs/oem/harvester.config')
      .map(async ({ file, parts: { node = '' } }) => ({ node, keys: installKeys(await root.linesOf(file)) })),
  );

/** The support bundles of Harvester and Longhorn. */
export const supportBundleKit: Layout = {
  id: 'support-bundle-kit',
  marker: 'yamls/(cluster|namespaced|longhorn|kubernetes)/**.yaml',
  keeps: '(nodes|logs|yamls)/**',
  routes: [
    resources('yamls/cluster/({group}/)?v\\d*/{plural}.yaml', listed),
    resources('yamls/namespaced/{namespace}/({group}/)?v\\d*/{plural}.yaml', listed),
    resources('yamls/**'),
    log('logs/{namespace}/{pod}/{container}.log(?<previous>.1)?'),
    ignored('nodes/**/logs/containerd-images.log'),
    log('nodes/{node}(.zip)?/(*/)?logs/(syslog|messages)(?<rotated>[-.]\\d+)?'),
    log('nodes/{node}(.zip)?/(*/)?logs/{name}.log(?<rotated>.\\d+)?', nodeLog),
    ignored(`metadata.yaml|${ERROR_LOG}|nodes/**`),
  ],
  repair: undoNullSubstitution,
  async facts(root, sightings) {
    const stamp = (await root.lines('metadata.yaml')).find((line) => /^bundlecreatedat:/i.test(line));
    const collectorErrors = await root.errorsIn(ERROR_LOG, REAL_ERROR);
    const namespaces = new Set(
      root.find('yamls/namespaced/{namespace}/**').map(({ parts }) => parts.namespace),
    );
    const lostLists = collectorErrors.filter(({ message }) => !message.includes('cannot get log'));
    const isDamaged = root.find('yamls/**').some(({ file }) => file.isCut || file.problems.length > 0);
    return {
      layouts: [namespaces.has('harvester-system') ? 'harvester-support-bundle' : 'longhorn-support-bundle'],
      capturedAt: timeIn(stamp ?? ''),
      collectorErrors,
      installConfigs: await installConfigs(root),
      gaps: root.has('metadata.yaml') ? nodesWithoutLogs(root, sightings) : [],
      // It asks for every kind in its namespaces, and writes no file for an empty list.
      isListed: (kind, namespace) =>
        (isClusterScoped(kind) || namespaces.has(namespace ?? '')) &&
        lostLists.length === 0 &&
        !isDamaged &&
        kind.group !== RECORD_GROUP &&
        !LEFT_OUT.includes(kind.kind),
    };
  },
};
