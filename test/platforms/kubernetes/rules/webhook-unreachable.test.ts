import { expect } from 'vitest';
import { condition, deployment, event, object, pod } from '../../../../sample-bundles/kubernetes-objects';
import * as kinds from '../../../../src/model/kinds';
import rule from '../../../../src/platforms/kubernetes/rules/webhook-unreachable';
import { paste, testRule } from '../../../support/rule-tester';
import { cart, daemonSet, heldByBudget, withoutNetwork } from '../scenes';

const error =
  'Internal error occurred: failed calling webhook "pods.gate.example.com": failed to call webhook: Post "https://gate.policy.svc:443/check?timeout=10s": no endpoints available for service "gate"';
const refusedCart = cart({
  conditions: [condition('ReplicaFailure', true, { reason: 'FailedCreate', message: error, minutes: 80 })],
});
const configuration = (failurePolicy, resource = 'secrets') =>
  object(kinds.ValidatingWebhookConfiguration, 'gate', {
    webhooks: [
      {
        name: 'pods.gate.example.com',
        failurePolicy,
        rules: [{ apiGroups: [''], operations: ['CREATE'], resources: [resource] }],
        clientConfig: { service: { name: 'gate', namespace: 'policy' } },
      },
    ],
  });
const service = object(kinds.Service, 'policy/gate', { spec: { selector: { app: 'gate' } } });

const idle = deployment('policy/gate', { replicas: 0, labels: { app: 'gate' } });
const network = daemonSet('kube-system/calico-node', 2);

testRule(rule, {
  fires: {
    'it refuses the network pod without which its own cannot run': {
      given: [
        withoutNetwork(),
        network,
        event(network, 'FailedCreate', `Error creating: ${error}`),
        configuration('Fail'),
        service,
        pod('policy/gate-1', {
          labels: { app: 'gate' },
          unschedulable: '0/3 nodes are available: 3 node(s) had untolerated taint(s).',
        }),
      ],
      title: 'refuses the network plug-in’s pods',
      explanation: 'cannot come back by itself',
      cites: 'failed calling webhook',
    },
    'it has no backend, and the replacement is missing without a word': {
      given: [heldByBudget(), configuration('Fail', 'pods'), service, idle],
      title: 'refuses the new pods of Deployment shop/cart',
      confidence: 'likely',
      cites: ['pods.gate.example.com', 'replicas: 0'],
    },
    'it has no backend, and intercepts nothing that the upgrade needs': {
      given: [heldByBudget(), configuration('Fail', 'configmaps'), service, idle],
      as: 'observation',
      cites: 'pods.gate.example.com',
      check: (_, { causes }) => expect(causes[0].rule).toBe('kubernetes/pdb-blocks-drain'),
    },
    'its Service selects no pod': {
      given: [
        heldByBudget(refusedCart),
        configuration('Fail'),
        service,
        pod('policy/gate-1', { labels: { app: 'gate-v2' } }),
      ],
      explanation: 'No pod matches the selector of Service policy/gate (app=gate)',
      cites: 'app: gate',
    },
    'it refuses the replacement that a budget waits for': {
      given: [
        heldByBudget(refusedCart),
        configuration('Fail'),
        service,
        deployment('policy/gate', { replicas: 0, labels: { app: 'gate' } }),
      ],
      title: 'pods.gate.example.com has no endpoints, so a disruption budget keeps node node-b',
      explanation: 'Deployment policy/gate is scaled to 0',
      cites: ['failed calling webhook', 'replicas: 0'],
    },
    'one pasted line': {
      given: [paste(error)],
      title: 'pods.gate.example.com',
      cites: 'failed calling',
      confidence: 'likely',
    },
    'a conversion webhook': {
      given: [
        paste(
          'conversion webhook for example.com/v1, Kind=Widget failed: Post "https://w.tools.svc:443/convert": x509: certificate signed by unknown authority',
        ),
      ],
      title: 'conversion webhook for example.com/v1, Kind=Widget serves a certificate',
      cites: 'x509',
    },
  },
  silent: {
    'it has no backend and fails open': [heldByBudget(), configuration('Ignore', 'pods'), service, idle],
    'its backend is not in the input': [heldByBudget(), configuration('Fail', 'pods')],
    'it fails open': [
      paste(
        `W0312 09:40:00.000000 1 dispatcher.go:1] Failed calling webhook, failing open pods.gate.example.com: ${error}`,
      ),
    ],
    'it has since been set to Ignore': [heldByBudget(refusedCart), configuration('Ignore')],
    'its backend is ready again': [
      heldByBudget(refusedCart),
      configuration('Fail'),
      service,
      pod('policy/gate-1', { labels: { app: 'gate' } }),
    ],
    'it answers with a denial': [
      paste('admission webhook "pods.gate.example.com" denied the request: no owner label'),
    ],
  },
});
