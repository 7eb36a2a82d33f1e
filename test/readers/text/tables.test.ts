import { describe, expect, test } from 'vitest';
import { aligned, pasted } from '../../support/pasted';

const condition = (type, status, more = {}) => expect.objectContaining({ type, status, ...more });
const having = (...items) => expect.arrayContaining(items);

const POD = 'NAME|READY|STATUS|RESTARTS|AGE';
const TABLES = [
  [
    `NAMESPACE|${POD}|IP|NODE|NOMINATED NODE|READINESS GATES`,
    'shop|web-0|0/1|CrashLoopBackOff|7 (3m ago)|3d4h|10.0.0.1|node-a|<none>|<none>',
    {
      kind: 'Pod',
      metadata: { namespace: 'shop', name: 'web-0' },
      ageSeconds: 76 * 3600,
      spec: { nodeName: 'node-a' },
      status: {
        phase: 'Running',
        conditions: [condition('Ready', 'False')],
        containerStatuses: [{ restartCount: 7, state: { waiting: { reason: 'CrashLoopBackOff' } } }],
      },
    },
  ],
  [
    POD,
    'job-x|0/1|Init:Error|0|97s',
    { status: { initContainerStatuses: [{ state: { terminated: { reason: 'Error' } } }] } },
  ],
  [POD, 'web-0|1/1|Terminating|0|3d', { metadata: { deletionTimestamp: 'unknown' } }],
  [
    'NAME|STATUS|ROLES|AGE|VERSION|INTERNAL-IP|EXTERNAL-IP|OS-IMAGE|KERNEL-VERSION|CONTAINER-RUNTIME',
    'node-a|NotReady,SchedulingDisabled|worker|9d|v1.30.2|192.0.2.1|<none>|Ubuntu 22.04.4 LTS|5.15.0-1|containerd://1.7.2',
    {
      kind: 'Node',
      metadata: { labels: { 'node-role.kubernetes.io/worker': '' } },
      spec: { unschedulable: true },
      status: {
        conditions: [condition('Ready', 'False')],
        nodeInfo: { kubeletVersion: 'v1.30.2', osImage: 'Ubuntu 22.04.4 LTS' },
      },
    },
  ],
  [
    'NAME|VERSION|AVAILABLE|PROGRESSING|DEGRADED|SINCE|MESSAGE',
    'dns||True|True|True|5d|DNS default is degraded',
    {
      kind: 'ClusterOperator',
      status: { conditions: having(condition('Degraded', 'True', { message: 'DNS default is degraded' })) },
    },
  ],
  [
    'NAME|VERSION|AVAILABLE|PROGRESSING|SINCE|STATUS',
    'version|4.14.1|True|True|3h|Working towards 4.15.2: 9 of 800 done',
    {
      kind: 'ClusterVersion',
      status: {
        desired: { version: '4.15.2' },
        history: [{ state: 'Partial' }, { state: 'Completed', version: '4.14.1' }],
      },
    },
  ],
  [
    'NAME|CONFIG|UPDATED|UPDATING|DEGRADED|MACHINECOUNT|READYMACHINECOUNT|UPDATEDMACHINECOUNT|DEGRADEDMACHINECOUNT|AGE',
    'worker|rendered-worker-1a|False|True|True|4|1|2|3|9d',
    {
      kind: 'MachineConfigPool',
      status: { machineCount: 4, updatedMachineCount: 2, degradedMachineCount: 3 },
    },
  ],
  [
    'NAME|MIN AVAILABLE|MAX UNAVAILABLE|ALLOWED DISRUPTIONS|AGE',
    'db|N/A|0%|0|9d',
    { kind: 'PodDisruptionBudget', spec: { maxUnavailable: '0%' }, status: { disruptionsAllowed: 0 } },
  ],
  [
    'NAME|READY|UP-TO-DATE|AVAILABLE|AGE',
    'web|1/3|2|1|9d',
    { kind: 'Deployment', spec: { replicas: 3 }, status: { readyReplicas: 1, updatedReplicas: 2 } },
  ],
  [
    'NAME|DESIRED|CURRENT|READY|UP-TO-DATE|AVAILABLE|NODE SELECTOR|AGE',
    'agent|4|4|3|2|3|<none>|9d',
    { kind: 'DaemonSet', status: { desiredNumberScheduled: 4, numberReady: 3 } },
  ],
  [
    'NAME|COMPLETIONS|DURATION|AGE',
    'hook|1/1|5m|4h',
    { kind: 'Job', status: { conditions: [condition('Complete', 'True')] } },
  ],
  [
    'NAME|AGE|SIGNERNAME|REQUESTOR|REQUESTEDDURATION|CONDITION',
    'csr-b2|3m|kubernetes.io/kubelet-serving|system:node:a|<none>|Pending',
    { kind: 'CertificateSigningRequest', spec: { username: 'system:node:a' }, status: { conditions: [] } },
  ],
  [
    'NAME|SERVICE|AVAILABLE|AGE',
    'v1.metrics.example.com|ops/metrics|False (MissingEndpoints)|9d',
    {
      kind: 'APIService',
      spec: { service: { namespace: 'ops', name: 'metrics' } },
      status: { conditions: [{ reason: 'MissingEndpoints' }] },
    },
  ],
  [
    'NAME|STATUS|VOLUME|CAPACITY|ACCESS MODES|STORAGECLASS|AGE',
    'data|Terminating|pvc-1|10Gi|RWO|fast|9d',
    {
      kind: 'PersistentVolumeClaim',
      metadata: { deletionTimestamp: 'unknown' },
      spec: { volumeName: 'pvc-1' },
    },
  ],
  [
    'NAMESPACE|LAST SEEN|TYPE|REASON|OBJECT|MESSAGE',
    'shop|3m (x12 over 1h)|Warning|FailedCreate|replicaset/web-1|Error creating: denied',
    {
      kind: 'Event',
      count: 12,
      ageSeconds: 180,
      message: 'Error creating: denied',
      involvedObject: { apiVersion: 'apps/v1', kind: 'ReplicaSet', namespace: 'shop', name: 'web-1' },
    },
  ],
  [
    'NAME|BUNDLEDEPLOYMENTS-READY|STATUS',
    'mcc-x|0/1|ErrApplied(1) [Cluster a/b: locked]',
    {
      kind: 'Bundle',
      status: {
        display: { state: 'ErrApplied' },
        conditions: [condition('Ready', 'False', { message: 'ErrApplied(1) [Cluster a/b: locked]' })],
      },
    },
  ],
  [
    'NAME|CLUSTER|NODENAME|PROVIDERID|PHASE|AGE|VERSION',
    'cp-1|demo||aws:///i-1|Provisioned|9m|v1.30.2',
    { kind: 'Machine', spec: { version: 'v1.30.2' }, status: { phase: 'Provisioned' } },
  ],
  [
    'NAME|DATA ENGINE|STATE|ROBUSTNESS|SCHEDULED|SIZE|NODE|AGE',
    'pvc-1|v1|attached|degraded||1024|node-a|9d',
    { kind: 'Volume', status: { state: 'attached', robustness: 'degraded', currentNodeID: 'node-a' } },
  ],
  [
    'NAME|AGE|PHASE|IP|NODENAME|READY',
    'vm|9d|Running||node-a|True',
    { kind: 'VirtualMachineInstance', status: { nodeName: 'node-a' } },
  ],
  [
    'NAME|NAMESPACE|REVISION|UPDATED|STATUS|CHART|APP VERSION',
    'web|shop|2|2025-03-04 12:15:02.1 +0200 EET|pending-upgrade|web-1.2.0|1.2',
    {
      kind: 'HelmRevision',
      metadata: { name: 'web.v2' },
      updated: '2025-03-04T10:15:02Z',
      status: { state: 'pending-upgrade' },
    },
  ],
];

const collapsed = (line) => line.replace(/ +/g, ' ');
const SHAPES = {
  'as printed': (lines) => lines,
  collapsed: (lines) => lines.map(collapsed),
  'without its header': (lines) => lines.slice(1),
  'collapsed and without its header': (lines) => lines.slice(1).map(collapsed),
  'quoted and indented': (lines) => lines.map((line) => `>     ${line}`),
  'with its line breaks lost': (lines) =>
    collapsed(`$ kubectl --context production-cluster-1 get -f objects.yaml ${lines.join(' ')}`),
};

describe.each(Object.entries(SHAPES))('a table %s', (_, shape) => {
  test.each(TABLES)('%s', (header, row, expected) => {
    expect(pasted(shape(aligned(header, row))).values).toMatchObject([expected]);
  });
});

test('invents nothing for a status that goes with several phases', () => {
  const [pod] = pasted(aligned(POD, 'job-x|0/1|Error|0|3d')).values;
  expect(pod.status).not.toHaveProperty('phase');
  expect(pod).not.toHaveProperty('spec');
  expect(pod.columns).toEqual({ NAME: 'job-x', READY: '0/1', STATUS: 'Error', RESTARTS: '0', AGE: '3d' });
});

test('takes an unknown kind from the command, and keeps its message', () => {
  const { values } = pasted([
    '$ kubectl get widgets.example.com -n shop',
    ...aligned('NAME|AGE|READY|STATUS', 'w|3d|False|retries exhausted'),
  ]);
  expect(values).toMatchObject([
    {
      apiVersion: 'example.com/v1',
      kind: 'Widget',
      metadata: { namespace: 'shop' },
      status: { message: 'retries exhausted', conditions: [condition('Ready', 'False')] },
    },
  ]);
});

test('takes the kind from a name, a file name, or else from nowhere', () => {
  const table = aligned('NAME|READY|AGE', 'db|0/1|3d');
  expect(pasted(aligned('NAME|READY|AGE', 'statefulset.apps/db|0/1|3d')).values).toMatchObject([
    { kind: 'StatefulSet', metadata: { name: 'db' } },
  ]);
  expect(pasted(table, 'kubectl/statefulsets').values[0].kind).toBe('StatefulSet');
  expect(pasted(table, 'machine-config.txt').values[0].kind).toBeUndefined();
});

test("does not take another column's kind for the row's", () => {
  const table = aligned('NAMESPACE|NAME|ROLE|AGE', 'shop|admins|ClusterRole/admin|3d');
  expect(pasted(table, 'rolebindings').values[0].kind).toBe('RoleBinding');
});

test('reads past gaps, remarks and replaced names, and leaves prose as text', () => {
  const { values, sections } = pasted([
    ...aligned(POD, 'a|1/1|Running|0|3d'),
    '...',
    '<our-app>-XXX 0/1 Pending 0 3d   <-- this one',
    'any ideas?',
  ]);
  expect(values.map(({ metadata }) => metadata.name)).toEqual(['a', '<our-app>-XXX']);
  expect(sections.map(({ firstLine }) => firstLine)).toEqual([3, 5]);
});

test('joins a message that goes on below its row', () => {
  const [header, first, second] = aligned(
    'NAME|VERSION|AVAILABLE|PROGRESSING|DEGRADED|SINCE|MESSAGE',
    'dns|4.1.0|False|True|True|5d|ADegraded: one',
    'etcd|4.1.0|True|False|False|5d|',
  );
  const { objects, values } = pasted([header, first, 'BDegraded: two', second]);
  expect(values[0].status.conditions[0].message).toBe('ADegraded: one BDegraded: two');
  expect(objects.map(({ line, endLine }) => [line, endLine])).toEqual([
    [2, 3],
    [4, 4],
  ]);
});

test('gives equal events different names', () => {
  const row = '3m   Normal   Pulled   pod/a   Pulled it';
  const [first, second] = pasted([row, row]).values;
  expect(first.metadata.name).not.toBe(second.metadata.name);
});

describe('listings', () => {
  const table = aligned(POD, 'a|1/1|Running|0|3d');
  test.each([
    ['kubectl get pods -A', table, [{ group: '', kind: 'Pod' }]],
    ['kubectl -n shop get po', table, [{ group: '', kind: 'Pod', namespace: 'shop' }]],
    [
      'kubectl get pods -n shop',
      ['No resources found in shop namespace.'],
      [{ group: '', kind: 'Pod', namespace: 'shop' }],
    ],
    ['kubectl get pods', table, []],
    ['kubectl get pods a -n shop', table, []],
    ['kubectl get pods -A -l app=a', table, []],
    ['kubectl get pods -A | grep -v Completed', table, []],
    ['kubectl get pods -A', [...table, '...'], []],
  ])('%s', (command, output, listings) =>
    expect(pasted([`$ ${command}`, ...output]).listings).toEqual(listings),
  );
});

test("a day that Helm pads with a space does not part a row's cells", () => {
  const { values } = pasted(`REVISION   UPDATED                    STATUS     CHART        DESCRIPTION
4   Mon Mar  4 07:00:20 2024   pending-upgrade cart-2.0.0   Preparing upgrade
`);
  expect(values).toMatchObject([{ revision: 4, status: { state: 'pending-upgrade' } }]);
});

test.each([
  [['NAME|STATUS|ROLES', 'a|Ready|worker'], 'Node'],
  [['NAME|STATUS', 'a|Ready', 'b|NotReady'], 'Node'],
  [['NAME|STATUS|AGE', 'a|Ready,SchedulingDisabled|3d'], 'Node'],
  [['NAME|STATUS|AGE', 'a|Ready|3d'], undefined],
])('the table %j, without versions, is of kind %s', (rows, kind) => {
  expect(pasted(aligned(...rows)).values[0].kind).toBe(kind);
});
