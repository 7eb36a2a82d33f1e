import { expect, test } from 'vitest';
import { condition, deployment, node, object, pod } from '../../../sample-bundles/kubernetes-objects';
import * as kinds from '../../../src/model/kinds';
import { APIRequestCount } from '../../../src/platforms/kubernetes/kinds';
import { analyse, paste } from '../../support/diagnose';
import { cartBudget, cartPod } from './scenes';

const control = node('control', { role: 'control-plane', version: 'v1.28.6' });
const webhook = object(kinds.MutatingWebhookConfiguration, 'gate', {
  webhooks: [{ name: 'gate.example.com', clientConfig: { service: { name: 'gate', namespace: 'policy' } } }],
});
const gate = (replicas) => [
  object(kinds.Service, 'policy/gate', { spec: { selector: { app: 'gate' } } }),
  deployment('policy/gate', { replicas, labels: { app: 'gate' } }),
];
const component = (name, minor) =>
  pod(`kube-system/${name}`, { labels: { component: name }, image: `${name}:v1.${minor}.0` });
const api = (available) =>
  object(kinds.APIService, 'v1.example.com', { status: { conditions: [condition('Available', available)] } });
const calls = (username) =>
  object(APIRequestCount, 'flowschemas.v1beta2.flowcontrol.apiserver.k8s.io', {
    status: { removedInRelease: '1.29', last24h: [{ byNode: [{ byUser: [{ username }] }] }] },
  });

const sized = (name, cpu, spec = {}) =>
  node(name, {}, { spec, status: { allocatable: { cpu, memory: '8Gi' } } });
const asking = (name, on, requests, owner = object(kinds.ReplicaSet, 'shop/web')) =>
  pod(
    `shop/${name}`,
    { node: on, owner },
    { spec: { containers: [{ name: 'app', resources: { requests } }] } },
  );
const pair = [sized('node-a', '4'), sized('node-b', '3500m')];
const reserved = sized('control', '16', { taints: [{ key: 'control-plane', effect: 'NoSchedule' }] });
const busy = asking('busy', 'node-b', { cpu: '2', memory: '6Gi' });

test.each([
  ['room', [pair, busy, asking('web', 'node-a', { cpu: '1500m', memory: '2048Mi' })], undefined],
  [
    'too little CPU',
    [pair, busy, asking('web', 'node-a', { cpu: '1600m' })],
    '1.6 CPU where the other nodes have 1.5 CPU',
  ],
  ['too little memory', [pair, busy, asking('web', 'node-a', { memory: '3G' })], '2.79 GiB of memory'],
  ['room only behind a taint', [pair, reserved, busy, asking('web', 'node-a', { cpu: '2' })], 'have 1.5 CPU'],
  [
    'room only in pieces',
    [pair, sized('node-c', '2'), busy, asking('web', 'node-a', { cpu: '3' })],
    'no other node',
  ],
  [
    'a pod that stays',
    [pair, asking('agent', 'node-a', { cpu: '4' }, object(kinds.DaemonSet, 'shop/agent'))],
    undefined,
  ],
])('spare capacity with %s', async (_, given, fault) => {
  const { report } = await analyse(given);
  const check = report.clusters[0].readiness.checks.find(({ id }) => id === 'kubernetes/spare-capacity');
  expect(check.result).toBe(fault ? 'failed' : 'not-checked');
  if (fault) expect(check.detail).toContain(fault);
});

test.each([
  ['nodes-ready', [control], 'passed'],
  ['nodes-ready', [control, node('node-a', { silentFor: 30 })], 'failed'],
  ['nodes-ready', [pod('shop/web')], 'not-checked'],
  ['drainable', [control, cartPod('cart-1', { node: 'control' }), cartBudget()], 'failed'],
  ['drainable', [control, cartPod('cart-1', { node: 'control' }), cartBudget({ healthy: 2 })], 'not-checked'],
  ['version-skew', [control, node('node-a', { version: 'v1.26.1' })], 'passed'],
  ['version-skew', [control, node('node-a', { version: 'v1.24.1' })], 'failed'],
  ['version-skew', [control, component('kube-apiserver', 28), component('kube-scheduler', 27)], 'passed'],
  ['version-skew', [control, component('kube-apiserver', 28), component('kube-scheduler', 29)], 'failed'],
  ['webhooks', [control, webhook, gate(0)], 'failed'],
  ['webhooks', [control, webhook, gate(1), pod('policy/gate-1', { labels: { app: 'gate' } })], 'passed'],
  ['webhooks', [control, webhook], 'not-checked'],
  ['apiservices', [control, api(false)], 'failed'],
  ['apiservices', [control, api(true)], 'passed'],
  ['removed-apis', [control, calls('system:serviceaccount:tools:old')], 'failed'],
  ['removed-apis', [control, calls('system:serviceaccount:kube-system:generic-garbage-collector')], 'passed'],
  ['removed-apis', [control], 'not-checked'],
  ['certificates', [control], 'not-checked'],
])('%s, case %#', async (id, given, result) => {
  const { report } = await analyse(given);
  const check = report.clusters[0].readiness.checks.find((one) => one.id === `kubernetes/${id}`);
  expect(check.result).toBe(result);
  expect(check.evidence.length > 0).toBe(result === 'failed');
});

test('the target is the next minor version, and can be changed', async () => {
  const { analysis, report } = await analyse([control]);
  expect(report.clusters[0].readiness.target).toBe('1.29');
  const { checks } = await analysis.readiness(0, '1.31');
  expect(checks.find(({ id }) => id === 'kubernetes/version-skew').detail).toContain('skips a minor version');
});

test.each([
  ['1.25', 'failed'],
  ['1.32', 'not-checked'],
])('a warning that %s removes an API leaves the check of 1.29 %s', async (release, result) => {
  const warning = paste(
    `Warning: x.example/v1beta1 Widget is deprecated in v1.21+, unavailable in v${release}+`,
  );
  const { report } = await analyse([control, warning]);
  expect(report.clusters[0].readiness.checks.find(({ id }) => id === 'kubernetes/removed-apis').result).toBe(
    result,
  );
});
