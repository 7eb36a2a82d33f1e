import { expect, test } from 'vitest';
import { ago, condition, merged, object } from '../../../sample-bundles/kubernetes-objects';
import { Cluster, KubeadmControlPlane, Machine } from '../../../src/platforms/capi/kinds';
import controlPlaneUnhealthy from '../../../src/platforms/capi/rules/control-plane-unhealthy';
import deletionBlocked from '../../../src/platforms/capi/rules/machine-deletion-blocked';
import notJoining from '../../../src/platforms/capi/rules/machine-not-joining';
import rolloutHeld from '../../../src/platforms/capi/rules/rollout-held';
import { diagnose, paste, testRule } from '../../support/rule-tester';

const [OLD, NEW] = ['v1.29.4', 'v1.30.1'];
const labels = { 'cluster.x-k8s.io/cluster-name': 'blue', 'cluster.x-k8s.io/control-plane': '' };
const controlPlane = (version = NEW, conditions = []) =>
  object(KubeadmControlPlane, 'fleet/blue-cp', {
    metadata: { labels },
    spec: { version },
    status: { version: OLD, conditions },
  });
const machine = (name, version, { minutes = 9000, metadata = {}, ...status } = {}) =>
  object(Machine, `fleet/${name}`, {
    metadata: { labels, creationTimestamp: ago(minutes), ...metadata },
    spec: { clusterName: 'blue', version },
    status: { phase: 'Running', nodeRef: { name }, ...status },
  });
const old = machine('blue-a', OLD);
const deleting = (minutes, status, annotations?) =>
  machine('blue-a', OLD, {
    phase: 'Deleting',
    metadata: { deletionTimestamp: ago(minutes), annotations },
    ...status,
  });
const joining = (minutes, conditions, more = {}) =>
  machine('blue-b', NEW, { minutes, phase: 'Provisioning', nodeRef: undefined, conditions, ...more });

const drain = condition('Deleting', true, {
  reason: 'DrainingNode',
  message:
    'Drain not completed yet (started at 2024-03-12T07:00:00Z):\n* Pod shop/db-0: deletionTimestamp set, but still not removed from the Node\nAfter above Pods have been removed from the Node, the following Pods will be evicted: kube-system/dns',
});

const volumeEvent = (outcome, error = '') =>
  `I0312 09:00:00.000000       1 recorder.go:1] "${outcome} waiting for node volumes detaching, Machine's node \\"n1\\"${error}" logger="events" object={"kind":"Machine","namespace":"fleet","name":"blue-a"}\n`;
const volumesUnchecked = volumeEvent('error', ': failed to list VolumeAttachments: i/o timeout');

testRule(deletionBlocked, {
  fires: {
    'a check of its volumes that fails': {
      given: [paste(volumeEvent('success') + volumesUnchecked)],
      title: /blue-a .* check that its volumes have detached fails/,
      cites: 'i/o timeout',
    },
    'a drain, in the newer conditions kept beside the older': {
      given: [controlPlane(), deleting(120, { v1beta2: { conditions: [drain] } })],
      title: /blue-a .* shop\/db-0 is stuck terminating/,
      cites: 'Drain not completed yet',
      status: 'stuck',
      check: (_, { upgrade }) =>
        expect([upgrade.from, upgrade.to, upgrade.phase]).toEqual([OLD, NEW, 'replacing the control plane']),
    },
    'a hook': {
      given: [
        controlPlane(),
        deleting(
          120,
          {
            conditions: [condition('PreDrainDeleteHookSucceeded', false, { reason: 'WaitingExternalHook' })],
          },
          { 'pre-drain.delete.hook.machine.cluster.x-k8s.io/backup': 'agent' },
        ),
      ],
      title: 'pre-drain.delete.hook.machine.cluster.x-k8s.io/backup',
      cites: 'WaitingExternalHook',
    },
    'one log line': {
      given: [
        paste(
          'I0312 09:00:00.000000 1 machine_controller.go:380] "Waiting for node volumes to be detached" controller="machine" Machine="fleet/blue-a"\n',
        ),
      ],
      title: /fleet\/blue-a .* volumes/,
      cites: 'volumes to be detached',
    },
  },
  silent: {
    'a check of its volumes that later worked': [paste(volumesUnchecked + volumeEvent('success'))],
    'a deletion that has just begun': [controlPlane(), deleting(3, { conditions: [drain] })],
    'a hook on a machine that stays': [
      controlPlane(),
      machine('blue-a', OLD, {
        metadata: { annotations: { 'pre-drain.delete.hook.machine.cluster.x-k8s.io/backup': '' } },
      }),
    ],
  },
});

const noImage = condition('InfrastructureReady', false, {
  reason: 'InstanceProvisionFailed',
  message: 'found no AMIs with the name',
});

testRule(notJoining, {
  fires: {
    'the provider’s object, known only by its name': {
      given: [
        paste(
          '└─Machine/blue-b   False  Warning  CloningFailed  41m  1 of 2 completed\n$ kubectl get vspherevm blue-b -o yaml\nconditions:\n- message: no such template\n  status: "False"\n  type: VMProvisioned\n',
        ),
      ],
      title: 'no such template',
      cites: 'no such template',
    },
    'the provider fails': {
      given: [controlPlane(), old, joining(90, [noImage])],
      title: /blue-b .* found no AMIs/,
      cites: 'found no AMIs',
    },
    'the host never registers': {
      given: [
        controlPlane(),
        old,
        joining(90, [condition('NodeHealthy', false, { reason: 'NodeProvisioning' })], {
          phase: 'Provisioned',
        }),
      ],
      title: 'no Node has joined',
      cites: 'NodeProvisioning',
    },
    'a row of clusterctl describe': {
      given: [paste('│ └─Machine/blue-b      False  Error     CloningFailed   41m    template not found\n')],
      title: /blue-b .* template not found/,
      cites: 'CloningFailed',
    },
  },
  silent: {
    'a machine five minutes old': [controlPlane(), old, joining(5, [noImage])],
    'a worker that waits for the control plane': [
      controlPlane(),
      joining(90, [condition('BootstrapReady', false, { reason: 'WaitingForControlPlaneAvailable' })]),
    ],
  },
});

const crashing = (type, minutes) =>
  condition(type, false, { reason: 'PodFailed', message: 'CrashLoopBackOff', minutes });

testRule(controlPlaneUnhealthy, {
  fires: {
    'etcd comes before the API server that needs it': {
      given: [
        controlPlane(),
        old,
        machine('blue-b', NEW, {
          minutes: 90,
          conditions: [crashing('APIServerPodHealthy', 80), crashing('EtcdPodHealthy', 80)],
        }),
      ],
      title: /^etcd on Machine fleet\/blue-b/,
      cites: 'CrashLoopBackOff',
    },
    "the controller's log line": {
      given: [
        paste(
          'I0312 09:00:00.000000 1 scale.go:212] "Waiting for control plane to pass preflight checks" failures="[machine blue-b reports SchedulerPodHealthy condition is false (Error, ImagePullBackOff)]"\n',
        ),
      ],
      title: /kube-scheduler on Machine blue-b .* ImagePullBackOff/,
      cites: 'preflight checks',
    },
  },
  silent: {
    'a component that restarted a minute ago': [
      controlPlane(),
      old,
      machine('blue-b', NEW, { minutes: 4, conditions: [crashing('APIServerPodHealthy', 1)] }),
    ],
  },
});

const ON_HOLD = `MachineDeployment(s) blue-md-0 rollout and upgrade to version ${NEW} on hold. MachineDeployment(s) blue-md-1 are upgrading`;
const cluster = (fields) => object(Cluster, 'fleet/blue', fields);

testRule(rolloutHeld, {
  fires: {
    'a pasted condition that waits for a MachineDeployment': {
      given: [
        paste(
          `- message: ${ON_HOLD}\n  reason: MachineDeploymentsUpgradePending\n  status: "False"\n  type: TopologyReconciled\n`,
        ),
      ],
      title: 'blue-md-1 are upgrading',
      cites: 'on hold',
      confidence: 'possible',
    },
    'its reason alone': {
      given: [paste('reason: MachineDeploymentsUpgradePending\n')],
      cites: 'UpgradePending',
    },
    paused: {
      given: [cluster({ spec: { paused: true } }), controlPlane(), old],
      title: 'Cluster fleet/blue is paused',
      cites: 'paused: true',
    },
    'a lifecycle hook': {
      given: [
        cluster({
          spec: { topology: { version: NEW } },
          status: {
            conditions: [
              condition('TopologyReconciled', false, {
                reason: 'LifecycleHookBlocking',
                message: 'hook "BeforeClusterUpgrade" is blocking',
              }),
            ],
          },
        }),
        controlPlane(OLD),
        old,
      ],
      title: 'BeforeClusterUpgrade',
      cites: 'is blocking',
    },
    'a preflight check logged with JSON fields': {
      given: [
        paste(
          '2026-03-12T09:00:00Z\tINFO\tWaiting for control plane to pass preflight checks\t{"failures": "machine blue-b does not have AgentHealthy condition"}\n',
        ),
      ],
      title: 'blue-b does not have AgentHealthy',
      cites: 'preflight checks',
    },
    'a preflight check that no machine explains': {
      given: [
        controlPlane(NEW, [
          condition('EtcdClusterHealthy', false, {
            message: 'etcd member blue-z does not have a corresponding machine',
          }),
        ]),
        old,
      ],
      title: 'blue-z',
      cites: 'corresponding',
    },
  },
  silent: {
    'a turn that is awaited while machines move': [
      cluster({
        status: { conditions: [condition('TopologyReconciled', false, { message: ON_HOLD, minutes: 2 })] },
      }),
      controlPlane(),
      old,
      joining(2, []),
    ],
    'paused with nothing to roll out': [cluster({ spec: { paused: true } }), controlPlane(OLD), old],
    "a cluster of Rancher's": [
      cluster({ spec: { paused: true, controlPlaneRef: { kind: 'RKEControlPlane' } } }),
      controlPlane(),
      old,
    ],
  },
});

test('a rollout that has just made a machine is progressing', async () => {
  const { upgrade, causes } = await diagnose([controlPlane(), old, joining(5, [])]);
  expect([upgrade.status, causes]).toEqual(['progressing', []]);
});

test.each([
  [
    '"Reconciler error" err="failed to update CoreDNS" controller="kubeadmcontrolplane"',
    'failed to update CoreDNS',
  ],
  ['spec.version: Forbidden: cannot update Kubernetes version from v1.28.1 to v1.30.1', 'v1.28.1 to v1.30.1'],
])('a lone error is quoted: %s', async (line, quoted) => {
  expect((await diagnose([paste(`${line}\n`)])).causes[0].title).toMatch(quoted);
});

test('a table whose new machine is seconds old is progressing', async () => {
  const table = (age) =>
    paste(
      [
        '$ kubectl get machines.cluster.x-k8s.io',
        'NAME     CLUSTER   NODENAME   PROVIDERID   PHASE          AGE   VERSION',
        `blue-a   blue      blue-a     x://1        Running        9d    ${OLD}`,
        `blue-b   blue                              Provisioning   ${age}   ${NEW}\n`,
      ].join('\n'),
    );
  expect((await diagnose([table('40s')])).upgrade.status).toBe('progressing');
  expect((await diagnose([table('95m')])).causes[0].subject.name).toBe('blue-b');
});

test('a failed machine left over from before a finished upgrade is only observed', async () => {
  const failed = machine('blue-x', OLD, {
    phase: 'Failed',
    nodeRef: undefined,
    failureMessage: 'instance is gone',
  });
  const { causes, observations } = await diagnose([
    merged(controlPlane(), { status: { version: NEW } }),
    machine('blue-b', NEW),
    failed,
  ]);
  expect(causes).toEqual([]);
  expect(observations[0].title).toMatch('instance is gone');
});

const marked = (name, minutes) =>
  object({ group: '', kind: 'Event' }, `fleet/${name}.17b`, {
    involvedObject: { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'Machine', namespace: 'fleet', name },
    reason: 'MachineMarkedUnhealthy',
    type: 'Normal',
    lastTimestamp: ago(minutes),
    message: `Machine fleet/${name} has been marked as unhealthy by fleet/blue-check`,
  });
const young = (metadata = {}) =>
  machine('blue-cp-ccccc', NEW, { minutes: 3, phase: 'Provisioned', nodeRef: undefined, metadata });
const twiceReplaced = [marked('blue-cp-aaaaa', 16), marked('blue-cp-bbbbb', 4)];

testRule(notJoining, {
  fires: {
    'a health check has replaced two before it': {
      given: [controlPlane(), old, young(), twiceReplaced],
      explanation: 'keeps replacing',
      cites: 'marked as unhealthy',
      status: 'stuck',
    },
    'the control plane counts its retries': {
      given: [
        controlPlane(),
        old,
        young({
          annotations: { 'controlplane.cluster.x-k8s.io/remediation-for': '{"machine":"m","retryCount":2}' },
        }),
      ],
      explanation: 'keeps replacing',
      cites: 'retryCount',
      status: 'stuck',
    },
  },
  silent: {
    'one replacement': [controlPlane(), old, young(), twiceReplaced[1]],
    'one has joined since': [
      controlPlane(),
      old,
      young(),
      twiceReplaced,
      machine('blue-cp-ddddd', NEW, { minutes: 9 }),
    ],
  },
});

test('of pasted deployments, the one that is short of machines is the one that waits', async () => {
  const tables = (unavailable) =>
    paste(`$ kubectl get machinedeployments
NAME       PHASE     REPLICAS   READY   UPDATED   UNAVAILABLE
red-md     Running   1          1       1
green-md   Running   2          1       1         ${unavailable}
$ kubectl get machines
NAME         PROVIDERID    PHASE     VERSION
green-md-a   vsphere://a   Running   ${OLD}
green-md-b   vsphere://b   Running   ${NEW}
`);
  expect((await diagnose([tables(1)])).causes[0].subject.name).toBe('green-md');
  expect((await diagnose([tables(0)])).causes).toEqual([]);
});
