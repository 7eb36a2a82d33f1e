import { hash } from './hash';
import { condition } from './kubernetes-objects';
import { repeated } from './must-gather';
import {
  clusterVersion,
  configName,
  controllerPod,
  daemonPod,
  machine,
  pool,
  type Releases,
} from './openshift-objects';
import { machineConfigOperator, platform, updatedOperators } from './openshift-platform';
import { named, pack } from './openshift-story';

export function mastersNotPivoted(): Uint8Array {
  const releases: Releases = {
    from: '4.1.8',
    to: '4.1.9',
    kubelets: ['v1.13.4+ab8449285', 'v1.13.4+d81afa6ba'],
  };
  const config = configName('master', releases.from);
  const reason = `during bootstrap: unexpected on-disk state validating against ${config}`;
  const undrained = {
    metadata: {
      annotations: {
        'machineconfiguration.openshift.io/desiredDrain': undefined,
        'machineconfiguration.openshift.io/lastAppliedDrain': undefined,
      },
    },
    spec: { taints: undefined, unschedulable: undefined },
  };
  const masters = named('master', 3).map((name) => machine(name, 'failed', { releases, reason }, undrained));
  const workers = named('worker', 3).map((name, index) =>
    machine(name, 'done', { releases, minutes: 1325 - index * 7 }),
  );
  const mismatch = `Unable to apply ${releases.to}: timed out waiting for the condition during syncRequiredMachineConfigPools: pool master has not progressed to latest configuration: controller version mismatch for ${config} expected ${hash(releases.to, 40)} has ${hash(releases.from, 40)}, retrying`;
  const loop = repeated(180, 0, 15, () => [
    { text: "update.go:723] logger doesn't support --jounald, grepping the journal" },
    { text: 'daemon.go:436] Applying annotation: machineconfiguration.openshift.io/ssh' },
    { text: `daemon.go:894] Validating against current config ${config}` },
    {
      level: 'E',
      text: 'daemon.go:1113] parsing booted osImageURL: parsing reference: "<not pivoted>": invalid reference format',
    },
    { level: 'E', text: `writer.go:132] Marking Degraded due to: ${reason}` },
  ]);
  return pack(
    'lab-west',
    platform('lab-west', releases, [...masters, ...workers], `Working towards ${releases.to}: 89% complete`),
    [
      clusterVersion({
        cluster: 'lab-west',
        releases,
        startedAgo: 1380,
        progress: '89% complete',
        conditions: [
          condition('Failing', true, {
            reason: 'ClusterOperatorNotAvailable',
            message: 'Cluster operator machine-config is still updating',
            minutes: 190,
          }),
        ],
      }),
      ...updatedOperators(releases.to, 1380, 1338),
      machineConfigOperator(releases.from, [
        condition('Available', false, { message: `Cluster not available for ${releases.to}`, minutes: 1325 }),
        condition('Progressing', true, { message: `Working towards ${releases.to}`, minutes: 1336 }),
        condition('Degraded', true, { reason: 'FailedToSync', message: mismatch, minutes: 1325 }),
      ]),
      pool('master', masters, { releases, minutes: 1334 }),
      pool('worker', workers, { releases, minutes: 1311 }),
      controllerPod('master-1'),
    ],
    named('master', 3).map((name) => [
      daemonPod(name),
      [{ minutes: 181, text: 'daemon.go:209] Booted osImageURL: <not pivoted> (410.8.20190520.0)' }, ...loop],
    ]),
  );
}
