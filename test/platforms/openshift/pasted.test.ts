import { expect, test } from 'vitest';
import { diagnose, paste } from '../../support/diagnose';

const logged = (...lines) =>
  lines.map((line, index) => `E0312 09:00:0${index}.000000       1 operator.go:1] ${line}`).join('\n');
const statusChange = (status) =>
  logged(
    `clusteroperator/etcd diff {"status":{"conditions":[{"message":"ScriptControllerDegraded: a value is missing","reason":"Any","status":"${status}","type":"Degraded"}]}}`,
  );
const controller = (...lines) =>
  lines.map(([minute, line]) => `2025-03-12T09:${String(minute).padStart(2, '0')}:00Z ${line}`).join('\n');
const AWAY = 'Pool worker: node w1: Reporting unready: node w1 is reporting NotReady=Unknown';
const applyFailed = 'error running apply for configmap "openshift-dns/rules" (7 of 863): connection refused';

test.each([
  ['rpm-ostree run by hand', 'error: Packages not found: htop', /OS update.*layered packages/, 'likely'],
  [
    'a failed unit in a list',
    '● ovs-configuration.service loaded failed failed Configures OVS',
    /ovs-configuration.service fails/,
    'likely',
  ],
  [
    'a failed unit in the login banner',
    'Failed Units: 1\n  nodeip-configuration.service\n',
    /nodeip-configuration.service fails/,
    'likely',
  ],
  [
    'a source configuration that is behind',
    'pool master has not progressed to latest configuration: controller version mismatch for 99-master-kubelet expected aa has bb',
    /99-master-kubelet is left/,
    'likely',
  ],
  [
    'an operator’s own resource',
    'unable to sync: Config.imageregistry.operator.openshift.io "cluster" is invalid: spec.replicas: Required value',
    /image-registry operator cannot update Config/,
    'likely',
  ],
  [
    'work in hand',
    'AzureDiskCSIDriverOperatorCRProgressing: Waiting for DaemonSet to deploy node pods',
    /storage operator.*deploy node pods/,
    'possible',
  ],
  [
    'a status change to degraded',
    statusChange('True'),
    /etcd operator is degraded: .*value is missing$/,
    'likely',
  ],
  [
    'an alert',
    'Cluster operator dns has been degraded for 30 minutes.',
    /dns operator is degraded/,
    'possible',
  ],
  [
    'a failed resync',
    'Failed to resync 4.14.8 because: secret "pull-secret" not found',
    /machine-config.*pull-secret/,
    'likely',
  ],
  ['a write that failed', logged(applyFailed), /openshift-dns\/rules cannot be updated/, 'likely'],
  [
    'an API of the platform',
    logged('the server is currently unable to handle the request (get builds.build.openshift.io)'),
    /v1.build.openshift.io is unavailable/,
    'likely',
  ],
  [
    'an early release’s word for a master',
    'NodeControllerDegraded: The master node(s) "m2" not ready',
    /m2 is NotReady/,
    'likely',
  ],
  [
    'a pod that monitoring names',
    'Failed to rollout the stack. Error: shard 0: pod prometheus-k8s-1: 0/3 nodes are available: 3 Insufficient memory.',
    /prometheus-k8s-1 cannot be scheduled/,
    'likely',
  ],
  [
    'a heading with its list',
    'The ClusterVersion "version" is invalid:\n* spec.channel: Too long\n',
    /does not accept.*spec.channel/,
    'likely',
  ],
  [
    'a gate of the newest releases',
    'Cluster operator billing should not be upgraded between minor or major versions: a hold is set',
    /billing operator blocks.*: a hold is set/,
    'likely',
  ],
  [
    "the console's OAuth client",
    'OAuthClientSyncDegraded: the secret is missing',
    /console operator/,
    'likely',
  ],
  [
    "authentication's OAuth server",
    'OAuthServerConfigObservationDegraded: the secret is missing',
    /authentication operator/,
    'likely',
  ],
  [
    "a must-gather's summary",
    'ClusterOperators:\n\tclusteroperator/insights is degraded because a token is refused',
    /insights operator is degraded: a token is refused/,
    'likely',
  ],
  [
    'the alert of a drain',
    'Drain failed on w1 , updates may be blocked. For more details: oc logs x',
    /w1 cannot be drained/,
    'likely',
  ],
  [
    'the alert of an OS update',
    'Error detected in pivot logs on w1 , upgrade may be blocked. For more details: oc logs x',
    /OS update.* w1/,
    'likely',
  ],
  [
    'the alert of a reboot',
    'Reboot failed on w1 , update may be blocked. For more details: oc logs x',
    /node w1: Reboot failed.*blocked$/,
    'likely',
  ],
  [
    'the alert of an operator',
    'The console operator may be down or disabled because of X',
    /console operator is not available/,
    'possible',
  ],
  [
    'a condition as jq prints it',
    'dns Degraded=True Any: RecordsDegraded: a zone is missing',
    /dns operator is degraded: RecordsDegraded: a zone/,
    'likely',
  ],
  [
    'a gate of the version operator itself',
    'Upgradeable=False\n  Reason: ResourceDeletesInProgress\n  Message: one is left',
    /refuse a minor update \(ResourceDeletesInProgress/,
    'likely',
  ],
  [
    'a node that stays away',
    controller([0, AWAY], [40, 'No nodes available for updates']),
    /w1 has been NotReady for 40/,
    'possible',
  ],
  [
    'a cordon beside the machine-config operator',
    'Unable to apply 4.15.3: the cluster operator machine-config has not yet successfully rolled out\n\nNAME   STATUS                     ROLES\nm1     Ready,SchedulingDisabled   master',
    /m1/,
    'possible',
  ],
])('%s, pasted alone', async (_, text, title, confidence) => {
  const { causes } = await diagnose([paste(text)]);
  expect(causes[0]).toMatchObject({ title: expect.stringMatching(title), confidence });
});

test.each([
  [
    'revisions being installed',
    'NodeInstallerProgressing: 2 nodes are at revision 8; 1 nodes are at revision 9',
  ],
  [
    'work in hand in a log',
    logged('OAuthServerDeploymentProgressing: 2/3 pods have been updated').replace('E0', 'I0'),
  ],
  [
    'a message of an operator that is not degraded',
    'NodeControllerDegraded: All master nodes are ready\\nStaticPodsDegraded: pod/etcd-m1 container "etcd" is terminated: Completed',
  ],
  [
    'static pods that are active',
    'StaticPodsAvailable: 3 nodes are active; 0 nodes have achieved new revision 8',
  ],
  [
    'a precondition that only warns',
    'Precondition "ClusterVersionRecommendedUpdate" failed because of "UnknownUpdate": no channel',
  ],
  [
    'an API that came back',
    [
      'E0312 09:00:00.000000 1 a.go:1] the server is currently unable to handle the request (get routes.route.openshift.io)',
      ...Array(3).fill('I0312 09:30:00.000000 1 a.go:2] reloaded'),
    ].join('\n'),
  ],
  [
    'a development build in no channel',
    'Cluster version is 4.15.0-0.nightly-1\nUnable to retrieve available updates: version 4.15.0-0.nightly-1 not found in the "stable-4.15" channel',
  ],
  [
    'an operator that recovers',
    logged(
      'RouteHealthAvailable StatusError route not yet available',
      'Status for clusteroperator/console changed: Available changed from False to True ("All is well")',
    ).replace('\nE0', '\nI0'),
  ],
  [
    'two changes in a line, of which the last is undone',
    logged(
      'Degraded message changed from "RouteHealthDegraded: no route" to "All is well",Available message changed from "a" to "DeploymentAvailable: 0 replicas ready"',
      'Available changed from False to True ("All is well")',
    ).replaceAll('E0', 'I0'),
  ],
  ['a controller that is available', 'ProxyControllerAvailable: 3 replicas are available'],
  ['a status change that is not to degraded', statusChange('False').replace('E0', 'I0')],
  [
    'a write that later succeeds',
    logged(applyFailed, 'Done syncing for configmap "openshift-dns/rules" (7 of 863)').replace(
      '\nE0',
      '\nI0',
    ),
  ],
  ['a node that is rebooting', controller([0, AWAY], [4, 'No nodes available for updates'])],
  [
    'a node that came back',
    controller([0, AWAY], [4, 'Pool worker: node w1: Reporting ready'], [40, 'Pool worker: synced']),
  ],
  [
    'a status that an operator logs',
    '2025-03-12T09:00:00Z   message: DaemonSet "openshift-multus/multus" is not available (awaiting 1 nodes)\n' +
      '2025-03-12T09:00:01Z synced\n'.repeat(400),
  ],
  [
    'a gate in the summary of a stable cluster',
    'ClusterVersion: Stable at "4.15.3"\nClusterOperators:\n\tclusteroperator/storage is not upgradeable because a hold is set',
  ],
  [
    "the version operator's log, once the release is applied",
    `${logged(applyFailed, 'error running apply for clusteroperator "dns" (9 of 863): Cluster operator dns is updating versions')}\n$ oc get clusterversion\nversion   4.15.3   True   False   5h   Cluster version is 4.15.3`,
  ],
])('%s is no cause', async (_, text) => {
  expect((await diagnose([paste(`$ oc logs x\n${text}`)])).causes).toEqual([]);
});

test('the operator that is behind comes before one that is only named', async () => {
  const { causes } = await diagnose([
    paste(`Unable to apply 4.15.3: the cluster operator openshift-apiserver is degraded

NAME                  VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE
machine-config        4.14.8    False       True          True       9h
openshift-apiserver   4.15.3    True        False         True       9h
`),
  ]);
  expect(causes[0].subject.name).toBe('machine-config');
});

test.each([
  [
    'Progressing: cli oauthclient does not exist',
    [expect.stringMatching(/authentication .* cli oauthclient/)],
  ],
  ['Progressing: the cluster is on its way', []],
])('the bare message "%s"', async (text, titles) => {
  expect((await diagnose([paste(`${text}\n`)])).causes.map(({ title }) => title)).toEqual(titles);
});
