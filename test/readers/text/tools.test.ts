import { expect, test } from 'vitest';
import { decodeCertificates } from '../../../src/readers/certificate';
import { pasted } from '../../support/pasted';

/** Self-signed for this test. Its key was never kept. */
const PEM = `-----BEGIN CERTIFICATE-----
MIIBpzCCAU2gAwIBAgIUbwxuRl6ox29eHK0cxxhjYfrUbDQwCgYIKoZIzj0EAwIw
KDESMBAGA1UECgwJc3ludGhldGljMRIwEAYDVQQDDAlldGNkLXBlZXIwIBcNMjYx
MjI1MTMxNTU2WhgPMjA4MTA5MjcxMzE1NTZaMCgxEjAQBgNVBAoMCXN5bnRoZXRp
YzESMBAGA1UEAwwJZXRjZC1wZWVyMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE
WoNeN8CAUGs1yzh7KvgyVBxcp/ufGq0PAPt2vp/O9Tf9Je4pNF46INARdeHIvPKf
N/NfTJEgYZxGoKmNpjJ1ZqNTMFEwHQYDVR0OBBYEFKqA2MQmawIJCmOuwqGsAggE
D3UYMB8GA1UdIwQYMBaAFKqA2MQmawIJCmOuwqGsAggED3UYMA8GA1UdEwEB/wQF
MAMBAf8wCgYIKoZIzj0EAwIDSAAwRQIgMswHK8VO/1OzBBL1iHJCkEL7FrpViPwc
bN6/U128s2oCIQCtotmIa9EaORhmtMO/jQaAh0Erbv4HibHKarJk43HO/w==
-----END CERTIFICATE-----`;

test('PEM, plain or encoded once more, and not when damaged', () => {
  const facts = {
    subject: 'O=synthetic, CN=etcd-peer',
    issuer: 'O=synthetic, CN=etcd-peer',
    notBefore: '2026-12-25T13:15:56Z',
    notAfter: '2081-09-27T13:15:56Z',
  };
  expect(decodeCertificates(btoa(`${PEM}\n${PEM}`))).toEqual([facts, facts]);
  expect(decodeCertificates(PEM.replace(/\n.{64}/, ''))).toEqual([]);
  expect(pasted(PEM, 'pki/peer.crt').values).toMatchObject([
    { kind: 'Certificate', path: 'pki/peer.crt', ...facts },
  ]);
});

const X509 = [
  'Certificate:',
  '    Data:',
  '        Issuer: CN = signer',
  '        Validity',
  '            Not Before: Mar  1 10:00:00 2025 GMT',
  '            Not After : Mar  2 10:00:00 2025 GMT',
];
test.each([
  ['-text', X509.join('\n')],
  ['-text on one line', X509.join(' ').replace(/ +/g, ' ')],
  ['-issuer -enddate', 'issuer=CN = signer\nnotAfter=Mar  2 10:00:00 2025 GMT'],
])('openssl x509 %s', (_, output) => {
  const { values, cited } = pasted(['# openssl x509 -noout -in /pki/a\\:b.crt', output]);
  expect(values).toMatchObject([
    { kind: 'Certificate', path: '/pki/a:b.crt', issuer: 'CN=signer', notAfter: '2025-03-02T10:00:00Z' },
  ]);
  expect(cited(0, 'notAfter')).toMatch(/Mar +2/);
});

test('kubeadm certs check-expiration', () => {
  expect(pasted('apiserver   Mar 02, 2025 10:00 UTC   <invalid>   ca   no').values).toMatchObject([
    { path: 'apiserver', hasExpired: true, notAfter: '2025-03-02T10:00:00Z' },
  ]);
});

test('oc adm upgrade', () => {
  const { values, cited, sections } = pasted([
    'Failing=True:',
    '',
    '  Reason: MultipleErrors',
    '  Message: Several errors:',
    '  * dns is degraded',
    '',
    'info: An upgrade is in progress. Unable to apply 4.15.2: an error',
    '',
    'Channel: stable-4.15',
    'No updates available.',
  ]);
  expect(values).toMatchObject([
    {
      kind: 'ClusterVersion',
      spec: { channel: 'stable-4.15' },
      status: {
        desired: { version: '4.15.2' },
        conditions: [
          {
            type: 'Failing',
            status: 'True',
            reason: 'MultipleErrors',
            message: 'Several errors:\n* dns is degraded',
          },
          { type: 'Progressing', status: 'True', message: 'Unable to apply 4.15.2: an error' },
        ],
      },
    },
  ]);
  expect(cited(0, 'status', 'conditions', 0, 'message')).toBe('Message: Several errors:');
  expect(sections).toMatchObject([{ firstLine: 10 }]);
});

test('oc adm upgrade status', () => {
  const { values } = pasted([
    '= Control Plane =',
    'Target Version:  4.15.2 (from 4.14.1)',
    'Duration:  2m54s (Est. Time Remaining: 1h)',
    '',
    'worker   Degraded   33% (1/3)   2 Available, 1 Degraded',
    'Worker Pool Nodes: worker',
    'node-a   Degraded   Draining   4.14.1   ?   failed to drain node: <node> after 1 hour',
    '= Update Health =',
    'Message: Cluster Operator dns is degraded (NoPods)',
    '  Description: no pods are ready',
  ]);
  expect(values).toMatchObject([
    {
      columns: { SINCE: '2m54s' },
      kind: 'ClusterVersion',
      status: {
        history: [
          { state: 'Partial', version: '4.15.2' },
          { state: 'Completed', version: '4.14.1' },
        ],
      },
    },
    {
      kind: 'MachineConfigPool',
      status: { machineCount: 3, updatedMachineCount: 1, degradedMachineCount: 1 },
    },
    {
      kind: 'Node',
      spec: { unschedulable: true },
      metadata: {
        annotations: {
          'machineconfiguration.openshift.io/reason': 'failed to drain node: node-a after 1 hour',
        },
      },
    },
    {
      kind: 'ClusterOperator',
      status: { conditions: [{ type: 'Degraded', reason: 'NoPods', message: 'no pods are ready' }] },
    },
  ]);
});

test('helm history and helm status', () => {
  const revision = {
    kind: 'HelmRevision',
    metadata: { name: 'web.v2', namespace: 'shop' },
    revision: 2,
    updated: '2025-03-04T10:15:02Z',
    status: { state: 'failed' },
  };
  const history = [
    '$ helm history web -n shop',
    'REVISION\tUPDATED\tSTATUS\tCHART\tAPP VERSION\tDESCRIPTION',
    '2 \tTue Mar  4 10:15:02 2025\tfailed\tweb-1.0.0\t \tUpgrade failed',
  ];
  expect(pasted(history).values).toMatchObject([{ ...revision, status: { description: 'Upgrade failed' } }]);
  expect(
    pasted([
      'NAME: web',
      'LAST DEPLOYED: Tue Mar  4 10:15:02 2025',
      'NAMESPACE: shop',
      'STATUS: failed',
      'REVISION: 2',
    ]).values,
  ).toMatchObject([revision]);
});

test("etcdctl's tables and lines", () => {
  const { values } = pasted([
    '+---+---+---+---+',
    '|  ENDPOINT  |  ID  | DB SIZE | ERRORS |',
    '+---+---+---+---+',
    '| https://192.0.2.1:2379 | 8e9e05c52164694d | 2.1 GB | memberID:12 |',
    '|                        |                  |        | alarm:NOSPACE |',
    '+---+---+---+---+',
    'https://192.0.2.2:2379 is unhealthy: failed to commit proposal',
    '8e9e05c52164694d, started, cp-1, https://192.0.2.1:2380, https://192.0.2.1:2379, false',
    'memberID:12 alarm:NOSPACE',
  ]);
  expect(values).toMatchObject([
    { kind: 'EtcdEndpoint', dbSize: 2.1e9, status: { error: 'memberID:12 alarm:NOSPACE' } },
    { kind: 'EtcdEndpoint', health: false },
    { kind: 'EtcdMember', metadata: { name: 'cp-1' }, isLearner: false },
    { kind: 'EtcdAlarm', alarm: 'NOSPACE' },
  ]);
});

test('clusterctl describe cluster', () => {
  const { values } = pasted([
    '\u251c\u2500ControlPlane - KubeadmControlPlane/cp  False  Warning  RollingUpdateInProgress  3m  Rolling 1 replicas',
    '\u2502 \u2514\u2500!! DELETED !! Machine/cp-a  True  17m',
    '\u2502     \u2514\u2500DrainingSucceeded  False  Info  Draining  17m',
  ]);
  expect(values).toMatchObject([
    {
      kind: 'KubeadmControlPlane',
      status: { conditions: [{ type: 'Ready', message: 'Rolling 1 replicas' }] },
    },
    {
      kind: 'Machine',
      metadata: { deletionTimestamp: 'unknown' },
      status: { conditions: [{ type: 'Ready' }, { type: 'DrainingSucceeded', reason: 'Draining' }] },
    },
  ]);
});

test.each([
  ['on one line', ['fatal: [a]: FAILED! => {"rc": 1, "stderr": "it \\"broke\\""}']],
  [
    'as indented JSON',
    ['fatal: [a -> b]: FAILED! => {', '    "rc": 1,', '    "stderr": "it \\"broke\\""', '}'],
  ],
  ['as YAML', ['fatal: [a]: FAILED! => changed=true', '  rc: 1', '  stderr: it "broke"']],
  ['cut off', ['failed: [a] (item=x) => {"rc": 1, "stderr": "it \\"broke\\"']],
])('an Ansible result %s', (_, result) => {
  const { values, cited } = pasted([
    'PLAY [Upgrade] ****',
    '2025-03-04 10:15:02,000 p=1 u=root |  TASK [drain : Drain] ****',
    ...result,
  ]);
  expect(values).toMatchObject([
    {
      kind: 'AnsibleFailure',
      play: 'Upgrade',
      task: 'drain : Drain',
      host: 'a',
      startedAt: '2025-03-04T10:15:02Z',
      isIgnored: false,
      status: { rc: 1, stderr: 'it "broke"' },
    },
  ]);
  expect(cited(0, 'status', 'stderr')).toMatch(/broke/);
});

test("'...ignoring' covers its own task only", () => {
  const failure = 'fatal: [a]: FAILED! => {"msg": "x"}';
  const { values } = pasted(['TASK [a] **', failure, 'TASK [b] **', failure, '...ignoring']);
  expect(values.map(({ isIgnored }) => isIgnored)).toEqual([false, true]);
});

test("a must-gather's summary gives each operator its gravest condition", () => {
  const { values, cited } = pasted([
    'ClusterOperators:',
    '\tclusteroperator/console is not available (RouteHealthAvailable: no route (503)) because All is well',
    '\tclusteroperator/etcd is degraded because ADegraded: one',
    'BDegraded: two',
    '\tclusteroperator/dns is progressing: 1 of 3',
  ]);
  expect(values.map(({ metadata, status }) => [metadata.name, ...status.conditions])).toEqual([
    ['console', { type: 'Available', status: 'False', message: 'RouteHealthAvailable: no route (503)' }],
    ['etcd', { type: 'Degraded', status: 'True', message: 'ADegraded: one\nBDegraded: two' }],
    ['dns', { type: 'Progressing', status: 'True', message: '1 of 3' }],
  ]);
  expect(cited(2, 'status', 'conditions', 0)).toMatch('dns is progressing');
});
