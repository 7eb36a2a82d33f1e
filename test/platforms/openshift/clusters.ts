import { condition, object } from '../../../sample-bundles/kubernetes-objects';
import {
  clusterOperator,
  clusterVersion,
  daemonPod,
  machine,
  pool,
  RELEASES,
} from '../../../sample-bundles/openshift-objects';
import { OPERATOR_RESOURCES } from '../../../src/platforms/openshift/kinds';
import { file, paste, podLog } from '../../support/diagnose';

export const { from: OLD, to: NEW } = RELEASES;

const masters = (step = 'done') =>
  ['master-1', 'master-2', 'master-3'].map((name) => machine(name, step, { minutes: 200 }));

/** The control plane is done, and these workers have been updating for three hours. */
export const atWorkers = (workers, poolOptions = {}, poolFields = {}) => [
  clusterVersion({ startedAgo: 260, completedAgo: 170 }),
  clusterOperator('machine-config', NEW),
  masters(),
  pool('master', masters()),
  workers,
  pool('worker', workers, { minutes: 180, ...poolOptions }, poolFields),
];

/** Only machine-config is left, and these masters are updating. */
export const atMasters = (nodes, poolOptions = {}, poolFields = {}) => [
  clusterVersion({ startedAgo: 260, progress: '734 of 863 done (85% complete), waiting on machine-config' }),
  clusterOperator('etcd', NEW, { minutes: 240 }),
  clusterOperator('machine-config', OLD, { conditions: [condition('Progressing', true, { minutes: 185 })] }),
  nodes,
  pool('master', nodes, { minutes: 180, ...poolOptions }, poolFields),
];

export const failedWorker = (reason) =>
  atWorkers([machine('worker-1', 'failed', { reason, minutes: 170 }), machine('worker-2', 'queued')]);

export const daemonLog = (node, lines) => [
  daemonPod(node),
  podLog(daemonPod(node), 'machine-config-daemon', lines),
];

export const degraded = (name, message, { reason = 'Error', minutes = 90 } = {}) =>
  clusterOperator(name, OLD, { conditions: [condition('Degraded', true, { message, reason, minutes })] });

/** The upgrade has reached these operators, and no node yet. */
export const atOperators = (operators, startedAgo = 150) => [
  clusterVersion({ startedAgo, progress: '610 of 863 done (70% complete)' }),
  clusterOperator('config-operator', NEW, { minutes: startedAgo - 1 }),
  clusterOperator('machine-config', OLD),
  operators,
];

export const gate = (name, reason, message) =>
  clusterOperator(name, OLD, { conditions: [condition('Upgradeable', false, { reason, message })] });

export const refused = (message, { reason = 'PreconditionChecks', conditions = [], fields = {} } = {}) =>
  clusterVersion(
    {
      requested: NEW,
      conditions: [condition('ReleaseAccepted', false, { reason, message, minutes: 60 }), ...conditions],
    },
    fields,
  );

export const precondition = (reason, message, check = 'ClusterVersionUpgradeable') =>
  `Preconditions failed for payload loaded version="${NEW}" image="quay.io/release@sha256:ab12": Precondition "${check}" failed because of "${reason}": ${message}`;

/** A minor update that an operator's gate turned down. */
export const refusedBy = (name, reason, message) => [
  refused(
    precondition(
      reason,
      `Cluster operator ${name} should not be upgraded between minor versions: ${message}`,
    ),
  ),
  gate(name, reason, message),
];

/** The same gate, closed after the update was accepted. */
export const acceptedDespite = (name, reason, message) => atOperators([gate(name, reason, message)], 10);

export const poolRow = (updating) =>
  paste(
    `NAME     CONFIG               UPDATED   UPDATING   DEGRADED\nworker   rendered-worker-0a   False     ${updating.padEnd(10)} False\n`,
    'pools.txt',
  );

export const ownResource = (name, fields) => object(OPERATOR_RESOURCES.get(name), 'cluster', fields);

export const alerting = (alertname, severity) =>
  file(
    'monitoring/alerts.json',
    JSON.stringify({ data: { alerts: [{ labels: { alertname, severity }, state: 'firing' }] } }),
  );

export const versionRow = (since, status) =>
  paste(
    `NAME      VERSION   AVAILABLE   PROGRESSING   SINCE   STATUS\nversion   ${OLD}    True        True          ${since}     ${status}\n`,
  );

export const working = `Working towards ${NEW}: 106 of 863 done (12% complete), waiting on etcd`;
