import type { JsonObject } from '../src/model/json';
import { textAt } from '../src/model/json';
import { DaemonSet } from '../src/model/kinds';
import {
  ClusterOperator,
  ClusterVersion,
  MachineConfig,
  MachineConfigPool,
} from '../src/model/openshift-kinds';
import { MACHINE_CONFIG_NAMESPACE } from '../src/platforms/openshift/kinds';
import type { NodeStep } from '../src/platforms/openshift/pools';
import { hash } from './hash';
import { ago, type ApiObject, condition, merged, node, object, pod } from './kubernetes-objects';

// Builders of OpenShift's objects for samples and tests.

export interface Releases {
  from: string;
  to: string;
  kubelets: [from: string, to: string];
}

export const RELEASES: Releases = {
  from: '4.14.8',
  to: '4.15.3',
  kubelets: ['v1.27.8+4fab27b', 'v1.28.7+6e2789b'],
};

const NOTE = 'machineconfiguration.openshift.io';

export const configName = (pool: string, release: string): string =>
  `rendered-${pool}-${hash(pool + release)}`;

const releaseImage = (version: string): string =>
  `quay.io/openshift-release-dev/ocp-release@sha256:${hash(version, 64)}`;

export const componentImage = (seed: string): string =>
  `quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:${hash(seed, 64)}`;

interface VersionOptions {
  /** Its name, from which its id is made. */
  cluster?: string;
  releases?: Releases;
  /** When the upgrade to `to` began. Without it the cluster is idle at `from`. */
  startedAgo?: number;
  completedAgo?: number;
  /** What follows 'Working towards <version>: '. */
  progress?: string;
  conditions?: JsonObject[];
  /** A release that is asked for and not yet accepted. */
  requested?: string;
}

const withOverrides = (defaults: JsonObject[], given: JsonObject[] = []): JsonObject[] => [
  ...defaults.filter(({ type }) => !given.some((other) => other.type === type)),
  ...given,
];

export function clusterVersion(options: VersionOptions = {}, fields: JsonObject = {}): ApiObject {
  const { releases: { from, to } = RELEASES, startedAgo, completedAgo, progress = '', requested } = options;
  const update = (version: string): JsonObject => ({ image: releaseImage(version), version });
  const entry = (version: string, started: number, completed: number | undefined): JsonObject => ({
    completionTime: completed === undefined ? null : ago(completed),
    ...update(version),
    startedTime: ago(started),
    state: completed === undefined ? 'Partial' : 'Completed',
    verified: true,
  });
  const desired = startedAgo === undefined ? from : to;
  const isApplying = startedAgo !== undefined && completedAgo === undefined;
  const message = isApplying ? `Working towards ${to}: ${progress}` : `Cluster version is ${desired}`;
  const base = object(ClusterVersion, 'version', {
    spec: {
      channel: `stable-${to.split('.', 2).join('.')}`,
      clusterID: `5a3b1e00-0000-4000-8000-${options.cluster ? hash(options.cluster, 12) : '000000000001'}`,
      desiredUpdate: update(requested ?? desired),
    },
    status: {
      conditions: withOverrides(
        [
          condition('RetrievedUpdates', true),
          condition('Available', true, { message: `Done applying ${isApplying ? from : desired}` }),
          condition('Failing', false),
          condition('Progressing', isApplying, { message, minutes: completedAgo ?? startedAgo }),
        ],
        options.conditions,
      ),
      desired: update(desired),
      history: [
        ...(startedAgo === undefined ? [] : [entry(to, startedAgo, completedAgo)]),
        entry(from, 43_200, 43_160),
      ],
    },
  });
  return merged(base, fields);
}

interface OperatorOptions {
  /** When it finished rolling out. */
  minutes?: number;
  conditions?: JsonObject[];
  namespaces?: string[];
}

export function clusterOperator(name: string, version: string, options: OperatorOptions = {}): ApiObject {
  const { minutes, conditions, namespaces = [`openshift-${name.replace(/^openshift-/, '')}`] } = options;
  const reason = 'AsExpected';
  return object(ClusterOperator, name, {
    status: {
      conditions: withOverrides(
        [
          condition('Available', true, { reason }),
          condition('Progressing', false, { reason, minutes }),
          condition('Degraded', false, { reason }),
          condition('Upgradeable', true, { reason }),
        ],
        conditions,
      ),
      relatedObjects: namespaces.map((namespace) => ({ group: '', name: namespace, resource: 'namespaces' })),
      versions: [{ name: 'operator', version }],
    },
  });
}

interface MachineOptions {
  releases?: Releases;
  /** How long it has been at its step. */
  minutes?: number;
  /** The daemon's error, for a node that has failed. */
  reason?: string;
}

/** A node whose pool is the start of its name: 'worker-3'. */
export function machine(
  name: string,
  step: NodeStep,
  options: MachineOptions = {},
  fields: JsonObject = {},
): ApiObject {
  const { releases = RELEASES, minutes = 5, reason = '' } = options;
  const role = name.replace(/-.*/, '');
  const [current, desired] = [step === 'done', step !== 'queued'].map((isNew) =>
    configName(role, isNew ? releases.to : releases.from),
  );
  const isIdle = step === 'done' || step === 'queued';
  const isUndrained = step === 'draining' || reason.startsWith('failed to drain');
  const annotations = {
    [`${NOTE}/currentConfig`]: current,
    [`${NOTE}/desiredConfig`]: desired,
    [`${NOTE}/desiredDrain`]: `${isIdle ? 'uncordon' : 'drain'}-${desired}`,
    [`${NOTE}/lastAppliedDrain`]: isIdle || isUndrained ? `uncordon-${current}` : `drain-${desired}`,
    [`${NOTE}/reason`]: reason,
    [`${NOTE}/state`]: isIdle ? 'Done' : step === 'failed' ? 'Degraded' : 'Working',
  };
  const ready = condition('Ready', true, {
    reason: 'KubeletReady',
    message: 'kubelet is posting ready status',
    minutes,
  });
  const base = node(name, {
    role,
    annotations,
    version: releases.kubelets[step === 'done' ? 1 : 0],
    labels: { 'kubernetes.io/os': 'linux' },
    cordonedFor: isIdle ? undefined : minutes,
    silentFor: step === 'rebooting' ? minutes : undefined,
    conditions: step === 'done' ? [{ lastHeartbeatTime: ago(0), ...ready }] : undefined,
  });
  return merged(base, fields);
}

interface PoolOptions {
  releases?: Releases;
  /** When it began to update, or finished. */
  minutes?: number;
  degradedFor?: number;
  conditions?: JsonObject[];
}

/** A pool whose status is what the controller would work out from these nodes. */
export function pool(
  name: string,
  nodes: ApiObject[],
  options: PoolOptions = {},
  fields: JsonObject = {},
): ApiObject {
  const { releases: { from, to } = RELEASES, minutes = 60, degradedFor = minutes } = options;
  const note = (member: ApiObject, key: string): string | undefined =>
    textAt(member, 'metadata', 'annotations', `${NOTE}/${key}`);
  const target = configName(name, to);
  const updated = nodes.filter((member) => note(member, 'currentConfig') === target);
  const failed = nodes.filter((member) => note(member, 'state') === 'Degraded');
  const isDone = updated.length === nodes.length;
  const reports = failed.map(
    (member) => `Node ${member.metadata.name} is reporting: ${JSON.stringify(note(member, 'reason'))}`,
  );
  const trouble = failed.length > 0 && {
    reason: `${failed.length} nodes are reporting degraded status on sync`,
    message: reports.join(', '),
    minutes: degradedFor,
  };
  const base = object(MachineConfigPool, name, {
    metadata: { labels: name === 'master' ? { [`operator.${NOTE}/required-for-upgrade`]: '' } : {} },
    spec: {
      configuration: { name: target },
      nodeSelector: { matchLabels: { [`node-role.kubernetes.io/${name}`]: '' } },
      paused: false,
    },
    status: {
      conditions: withOverrides(
        [
          condition('RenderDegraded', false),
          condition('Updated', isDone, {
            minutes,
            message: isDone ? `All nodes are updated with ${target}` : undefined,
          }),
          condition('Updating', !isDone, {
            minutes,
            message: isDone ? undefined : `All nodes are updating to ${target}`,
          }),
          condition('NodeDegraded', Boolean(trouble), trouble || {}),
          condition('Degraded', Boolean(trouble), trouble ? { minutes: degradedFor } : {}),
        ],
        options.conditions,
      ),
      configuration: { name: isDone ? target : configName(name, from) },
      degradedMachineCount: failed.length,
      machineCount: nodes.length,
      readyMachineCount: updated.length,
      unavailableMachineCount: nodes.filter((member) => note(member, 'state') !== 'Done').length,
      updatedMachineCount: updated.length,
    },
  });
  return merged(base, fields);
}

export function renderedConfig(poolName: string, release: string): ApiObject {
  const file = (path: string, text: string): JsonObject => ({
    contents: { source: `data:,${encodeURIComponent(text)}` },
    mode: 420,
    path,
  });
  return object(MachineConfig, configName(poolName, release), {
    metadata: {
      annotations: {
        [`${NOTE}/generated-by-controller-version`]: hash(release, 40),
        [`${NOTE}/release-image-version`]: release,
      },
    },
    spec: {
      config: {
        ignition: { version: '3.2.0' },
        storage: {
          files: [
            file('/etc/chrony.conf', 'pool time.example.com iburst\nmakestep 1.0 3\n'),
            file(
              '/etc/crio/crio.conf.d/00-default',
              `[crio.image]\npause_image = "${componentImage(`pause${release}`)}"\n`,
            ),
          ],
        },
      },
      osImageURL: componentImage(`os${release}`),
    },
  });
}

export const daemonPod = (nodeName: string): ApiObject =>
  pod(`${MACHINE_CONFIG_NAMESPACE}/machine-config-daemon-${hash(nodeName, 5)}`, {
    node: nodeName,
    container: 'machine-config-daemon',
    image: componentImage('machine-config'),
    labels: { 'k8s-app': 'machine-config-daemon' },
    owner: object(DaemonSet, `${MACHINE_CONFIG_NAMESPACE}/machine-config-daemon`),
  });

export const controllerPod = (nodeName: string): ApiObject =>
  pod(`${MACHINE_CONFIG_NAMESPACE}/machine-config-controller-6c9d7b5f48-x2k7q`, {
    node: nodeName,
    container: 'machine-config-controller',
    image: componentImage('machine-config'),
    labels: { 'k8s-app': 'machine-config-controller' },
  });
