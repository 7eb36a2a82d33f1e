import { describe, expect, test } from 'vitest';
import { diagnose, paste } from '../support/diagnose';

const causesOf = async (...parts) => (await diagnose([paste(`${parts.join('\n')}\n`)])).causes;
const klog = (minute, text) => `I0304 10:${minute}:02.100000       1 controller.go:70] ${text}`;

const SETTLED = `$ oc get clusterversion
NAME      VERSION   AVAILABLE   PROGRESSING   SINCE   STATUS
version   4.15.3    True        False         3h      Cluster version is 4.15.3`;
const pools = (...names) =>
  [
    '$ oc get mcp',
    'NAME     CONFIG                 UPDATED   UPDATING   DEGRADED',
    ...names.map((name) => `${name}   rendered-${name}-bb22   True      False      False`),
  ].join('\n');
const MISSING_CONFIG = klog(
  10,
  'Marking Degraded due to: machineconfig.machineconfiguration.openshift.io "rendered-worker-aa11" not found',
);
const poolUpgrade = (pool) => `$ az aks nodepool upgrade --cluster-name elm -n ${pool} -k 1.30.3`;
const NO_QUOTA = `${poolUpgrade('blue')}\n(QuotaExceeded) It results in exceeding approved Cores quota.`;
const recap = (host, failed) => `${host} : ok=41 changed=4 unreachable=0 failed=${failed} skipped=9`;
const FAILED_PLAY = `$ ansible-playbook upgrade.yml
TASK [Drain node] ****
fatal: [w1]: FAILED! => {"msg": "error when evicting pods/\\"db-0\\" -n \\"shop\\": global timeout reached: 6m0s"}
PLAY RECAP ****
${recap('w1', 1)}`;
const update = (day, status, code = '') =>
  `{"createdAt":"2025-03-${day}T10:00:00Z","status":"${status}","errors":[${code}]}`;
const failedUpdate = (code) => `$ aws eks describe-update --name elm\n${update(10, 'Failed', `"${code}"`)}`;
const groupUpdate = '$ aws eks update-nodegroup-version --cluster-name elm --nodegroup-name blue';
const machine = (name) => `Machine="default/${name}"`;
const HELD_DRAIN = klog(10, `"Drain not completed yet" ${machine('elm-a')} podsFailedEviction="shop/db-0"`);
const events = (row) => `$ kubectl get events\nLAST SEEN   TYPE   REASON   OBJECT   MESSAGE\n${row}`;
const nodeAged = (age) =>
  `$ kubectl get nodes\nNAME STATUS ROLES AGE VERSION\naks-a-1 Ready <none> ${age} v1.30.3`;
const MASTER_DOWN = `NAME VERSION AVAILABLE PROGRESSING DEGRADED SINCE MESSAGE
etcd 4.15.9 True False True 90d NodeControllerDegraded: The master nodes not ready: node "m1" not ready since 2025-03-04 10:00:00 +0000 UTC because KubeletNotReady
machine-config 4.15.3 True True False 90d Working towards 4.15.9`;
const upgradeState = (state) =>
  `$ kubectl get upgrades.harvesterhci.io -L harvesterhci.io/upgradeState\nNAME                 AGE   UPGRADESTATE\nhvst-upgrade-aaaaa   4h    ${state}`;
const NO_SPACE = '$ etcdctl alarm list\nmemberID:1234567 alarm:NOSPACE';
const DISARMED = '$ etcdctl alarm disarm\nmemberID:1234567 alarm:NOSPACE';
const GROUPS =
  'NAME       AGE   STATE       DETAILS\neast       3d    TimedOut    Policy remediation took too long';
const completed = (name, age) => `${name}   ${age}    Completed   All clusters are compliant`;

// The error, what ends it, and what only looks as if it did.
describe.each([
  ['a pool of AKS', NO_QUOTA, `${poolUpgrade('blue')}\n"Succeeded"`, `${poolUpgrade('red')}\n"Succeeded"`],
  ['a refusal of AKS', NO_QUOTA, `${poolUpgrade('blue')}\n"Succeeded"`, '$ az aks show -n elm\n"Succeeded"'],
  ['a playbook', FAILED_PLAY, `$ ansible-playbook upgrade.yml\n${recap('w1', 0)}`, recap('w2', 0)],
  [
    'updates of EKS',
    failedUpdate('InsufficientFreeAddresses'),
    update(11, 'Successful'),
    update('09', 'Successful'),
  ],
  [
    'evictions of EKS',
    failedUpdate('PodEvictionFailure'),
    update(11, 'Successful'),
    update('09', 'Successful'),
  ],
  [
    'updates of EKS as text',
    '$ aws eks describe-update --name elm --output text\n2025-03-10T10:00:00Z\tFailed\tPodEvictionFailure',
    '2025-03-11T10:00:00Z\tSuccessful\tNone',
    '2025-03-09T10:00:00Z\tSuccessful\tNone',
  ],
  [
    'a node that was replaced',
    events(
      '30m   Warning   Drain   node/aks-a-1   Eviction blocked by Too Many Requests (usually a pdb): db-0',
    ),
    nodeAged('20m'),
    nodeAged('9d'),
  ],
  [
    'a master’s reboot',
    MASTER_DOWN,
    events('2m   Normal   Reboot   node/m1   Node will reboot into config rendered-master-bb22'),
    events('50m   Normal   Reboot   node/m1   Node will reboot into config rendered-master-bb22'),
  ],
  [
    'a job of Harvester',
    '$ kubectl get pods -n harvester-system\nhvst-upgrade-aaaaa-apply-manifests-bbbbb   0/1   Error   0   3h',
    upgradeState('Succeeded'),
    upgradeState('UpgradingSystemServices'),
  ],
  [
    'a drain of kOps',
    'error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod\'s disruption budget.',
    klog(11, 'Rolling update completed for cluster "elm.example.com"!'),
    klog(11, 'Draining the node: "w2".'),
  ],
  [
    'a drain of Cluster API',
    HELD_DRAIN,
    klog(11, `"Drain completed" ${machine('elm-a')}`),
    klog(11, `"Drain completed" ${machine('elm-b')}`),
  ],
  [
    'an election of etcd',
    klog(10, 'etcdserver: no leader'),
    klog(11, 'raft.node: aa11 elected leader bb22 at term 9'),
    `${klog(11, 'raft.node: aa11 elected leader bb22 at term 9')}\n${klog(12, 'etcdserver: no leader')}`,
  ],
  [
    'a node group of EKS',
    `${groupUpdate}\nAn error occurred (InvalidParameterException) when calling the UpdateNodegroupVersion operation: Unsupported version`,
    `${groupUpdate}\n"status": "InProgress",`,
    '$ aws eks describe-update --name elm\n"status": "Successful",',
  ],
  [
    'a host of Metal3',
    klog(10, `"No available host found." ${machine('elm-a')}`),
    klog(11, `"Associating machine with host" ${machine('elm-a')}`),
    klog(11, `"Associating machine with host" ${machine('elm-b')}`),
  ],
  [
    'a KubeletConfig',
    klog(10, 'Error syncing kubeletconfig big: could not be unmarshalled'),
    klog(11, 'Applied KubeletConfig big on MachineConfigPool worker'),
    klog(11, 'Applied KubeletConfig small on MachineConfigPool worker'),
  ],
  [
    'a unit of CoreOS',
    "Mar 04 10:01:02 w1 systemd[1]: ovs-configuration.service: Failed with result 'exit-code'.",
    'Mar 04 10:02:02 w1 systemd[1]: ovs-configuration.service: Deactivated successfully.',
    'Mar 04 10:02:02 w1 systemd[1]: logrotate.service: Deactivated successfully.',
  ],
  [
    'a node’s certificate',
    klog(10, 'csr-abcde: CSR not authorized'),
    klog(11, 'CSR csr-abcde approved'),
    klog(11, 'CSR csr-fghij approved'),
  ],
  [
    'an InstallPlan',
    'NAME        CSV           APPROVAL   APPROVED\ninstall-a   logs.v2.0.0   Manual     false',
    'install-b   logs.v2.1.0   Manual     true',
    'install-b   logs.v1.9.0   Manual     true',
  ],
  ['an alarm of etcd', NO_SPACE, DISARMED, `${DISARMED}\n${NO_SPACE}`],
  ['a ClusterGroupUpgrade', GROUPS, completed('east-two', '2d'), completed('westward', '2d')],
  [
    'a release’s signature',
    klog(10, 'Retrieving payload failed version="4.15.9" failure=The update cannot be verified'),
    klog(11, 'Payload loaded version="4.15.9"'),
    klog(11, 'Payload loaded version="4.15.3"'),
  ],
  [
    'a node’s daemon',
    MISSING_CONFIG,
    `${SETTLED}\n${pools('master', 'worker')}`,
    `${SETTLED}\n${pools('master')}`,
  ],
])('%s', (_, error, recovery, lookAlike) => {
  test('is a cause alone', async () => expect(await causesOf(error)).not.toEqual([]));
  test('is none once it has recovered', async () => expect(await causesOf(error, recovery)).toEqual([]));
  test('is still one beside a look-alike', async () =>
    expect(await causesOf(error, lookAlike)).not.toEqual([]));
});

const machines = (age) => `NAME           CLUSTER   NODENAME   PHASE          AGE   VERSION
elm-md-aaaaa   elm       n1         Running        90d   v1.29.6
elm-md-bbbbb   elm                  Provisioning   ${age}    v1.30.3`;

test('a Machine that is minutes old is on its way, unless no host is free', async () => {
  expect(await causesOf(machines('4m'))).toEqual([]);
  expect((await causesOf(machines('4h')))[0].rule).toBe('capi/machine-not-joining');
  const [cause] = await causesOf(
    machines('4m'),
    klog(10, `"No available host found." ${machine('elm-md-bbbbb')}`),
  );
  expect(cause.title).toContain('No available host');
});

test('a ClusterGroupUpgrade may wait its turn behind one that runs', async () => {
  const groups = (state) => [
    'NAME    AGE   STATE                  DETAILS',
    'first   20m   InProgress             Remediating non-compliant policies',
    `next    20m   ${state.padEnd(20)}   Not started`,
  ];
  expect(await causesOf(...groups('IncompleteBlockingCR'))).toEqual([]);
  expect(await causesOf(...groups('NotEnabled'))).not.toEqual([]);
});

test('a NodePool is as far as its Machines show', async () => {
  const pool = `NAME     CLUSTER   DESIRED NODES   CURRENT NODES   VERSION   UPDATINGVERSION   MESSAGE
elm-md   elm       2               2               4.16.3    True              Updating version in progress.`;
  expect(await causesOf(pool)).toEqual([]);
  expect(await causesOf(pool, '', machines('4m'))).toEqual([]);
  expect(await causesOf(pool, '', machines('4h'))).not.toEqual([]);
});

test('an update service that was out of reach before the last update holds nothing', async () => {
  const status = (year) => `status:
  conditions:
  - {type: RetrievedUpdates, status: "False", lastTransitionTime: "${year}-01-01T00:00:00Z", message: "Unable to retrieve available updates: no such host"}
  history:
  - {state: Completed, version: 4.15.3, startedTime: "2024-06-01T00:00:00Z"}`;
  expect(await causesOf(status(2024))).toEqual([]);
  expect(await causesOf(status(2025))).not.toEqual([]);
});

test('clusterctl tells how long a drain has run', async () => {
  const tree = (since) => [
    'Cluster/elm               False  Warning  RollingUpdateInProgress  5h  Rolling 2 replicas',
    `└─Machine/elm-cp-aaaaa    False  Info     Draining  ${since}  Draining the node before deletion`,
  ];
  expect(await causesOf(...tree('40s'))).toEqual([]);
  expect(await causesOf(...tree('4h'))).not.toEqual([]);
});

test('a broken application beside a settled release is no cause', async () => {
  const pods = `$ oc get pods -n shop
NAME                   READY   STATUS             RESTARTS   AGE
web-6d8f7c9b5d-x2k4q   0/1     ImagePullBackOff   0          9d`;
  expect(await causesOf(pods)).not.toEqual([]);
  expect(await causesOf(SETTLED, pods)).toEqual([]);
});

test.each([
  [
    'a table with a CI job’s stamps',
    '[10:01:02] NAME   STATUS     ROLES    AGE   VERSION\n[10:01:02] w1     NotReady   worker   9d    v1.30.3',
    'w1 is NotReady',
  ],
  [
    'a failed ClusterServiceVersion',
    'NAME      DISPLAY   VERSION   REPLACES   PHASE\nlogs.v2   Logs      2.0.0     logs.v1    Failed',
    'logs.v2 has failed',
  ],
  [
    'an InstallPlan',
    'NAME        CSV       APPROVAL   APPROVED\ninstall-a   logs.v1   Manual     true\ninstall-b   logs.v2   Manual     false',
    'install-b is waiting for manual approval',
  ],
  [
    'a KubeletConfig',
    klog(10, 'Error syncing kubeletconfig big: could not be unmarshalled'),
    'KubeletConfig big',
  ],
  [
    'a PowerShell prompt',
    'PS> az aks upgrade -n elm\n(ScopeLocked) The scope cannot perform delete operation.',
    'lock',
  ],
  [
    'an event that grep cut out',
    '$ oc describe pod web-0 | grep -e Node-S -e Failed\nNode-Selectors:  zone=a\n--\n  Warning  FailedScheduling  4m (x41 over 3h)  default-scheduler  0/2 nodes are available: 2 Insufficient cpu.',
    'cannot be scheduled',
  ],
  ['a k0s Plan', 'status:\n  commands:\n  - id: 0\n  state: IncompleteTargets', 'IncompleteTargets'],
  [
    'an add-on of EKS',
    'Conflicts found when trying to apply. Conflicts: ConfigMap coredns - .data.Corefile',
    'add-on conflicts',
  ],
  [
    'a Machine’s event',
    '3m   Warning   FailedCreate   awsmachine/elm-a   failed to run instance: VcpuLimitExceeded: The limit is 8.',
    'quota',
  ],
  [
    'an operator’s message that grep cut out',
    '$ oc get co storage -o yaml | grep -A1 message\n    message: \'DriverCheckDegraded: error logging into vcenter: bad password\'\n    status: "True"',
    'cannot connect to vCenter',
  ],
])('%s is read', async (_, text, title) => expect((await causesOf(text))[0].title).toContain(title));
