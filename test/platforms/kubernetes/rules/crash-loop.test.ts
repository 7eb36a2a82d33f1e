import { expect, test } from 'vitest';
import { event, node, object, pod } from '../../../../sample-bundles/kubernetes-objects';
import * as kinds from '../../../../src/model/kinds';
import rule from '../../../../src/platforms/kubernetes/rules/crash-loop';
import { diagnose } from '../../../support/diagnose';
import { paste, podLog, testRule } from '../../../support/rule-tester';
import { cartPod, heldByBudget } from '../scenes';

const crashing = (lastExit, options = {}, fields = {}) =>
  cartPod('cart-new', { node: 'node-a', waiting: 'CrashLoopBackOff', lastExit, ...options }, fields);
const exited = crashing({ reason: 'Error', exitCode: 2 });
const killed = crashing({ reason: 'Error', exitCode: 137 });

const agentDown = (taintKey) => [
  heldByBudget(),
  node('node-c', { version: 'v1.29.2' }, { spec: { taints: [{ key: taintKey, effect: 'NoSchedule' }] } }),
  cartPod('cart-new', { unschedulable: '0/4 nodes are available: 3 node(s) had untolerated taint(s).' }),
  pod('net/meshy-agent-x7k2p', {
    node: 'node-c',
    owner: object(kinds.DaemonSet, 'net/meshy-agent'),
    waiting: 'CrashLoopBackOff',
    lastExit: { reason: 'Error', exitCode: 1 },
  }),
];

const hook = object(kinds.Job, 'shop/cart-migrate', { status: { failed: 1 } });
const hookEnded = (reason) => [
  paste(
    '$ helm upgrade cart ./cart -n shop\nError: UPGRADE FAILED: pre-upgrade hooks failed: job cart-migrate failed: BackoffLimitExceeded',
  ),
  hook,
  pod(
    'shop/cart-migrate-b4x9z',
    { owner: hook, node: 'node-a', ready: false },
    {
      status: {
        phase: 'Failed',
        containerStatuses: [{ name: 'app', state: { terminated: { reason, exitCode: 137 } } }],
      },
    },
  ),
];

testRule(rule, {
  fires: {
    'a failing postStart hook': {
      given: [heldByBudget(), killed, event(killed, 'FailedPostStartHook', 'PostStartHook failed')],
      title: 'postStart hook',
      cites: 'PostStartHook failed',
    },
    'a last line that does not look like an error': {
      given: [
        heldByBudget(),
        exited,
        podLog(exited, 'app', ['starting', 'this runtime needs cgroup v1, giving up']),
      ],
      explanation: 'needs cgroup v1',
      cites: 'giving up',
    },
    'the agent that would lift a start-up taint': {
      given: agentDown('node.meshy.example/agent-not-ready'),
      title: 'net/meshy-agent-x7k2p is in a crash loop',
      cites: 'CrashLoopBackOff',
    },
    'a hook that ran out of memory': {
      given: hookEnded('OOMKilled'),
      title: 'cart-migrate-b4x9z was OOMKilled',
      cites: 'reason: OOMKilled',
    },
    'out of memory': {
      given: [
        heldByBudget(),
        crashing(
          { reason: 'OOMKilled', exitCode: 137 },
          {},
          { spec: { containers: [{ name: 'app', resources: { limits: { memory: '64Mi' } } }] } },
        ),
      ],
      title: 'is OOMKilled',
      explanation: '64Mi',
      cites: 'reason: OOMKilled',
    },
    'a panic in the previous log': {
      given: [
        heldByBudget(),
        exited,
        podLog(
          exited,
          'app',
          ['starting', 'panic: schema 7 is unknown', 'goroutine 1 [running]:', 'main.handleError(0x0)'],
          { previous: true },
        ),
      ],
      explanation: 'panic: schema 7 is unknown',
      cites: 'panic: schema 7',
    },
    'exit code 137 from a probe is no OOM': {
      given: [heldByBudget(), killed, event(killed, 'Unhealthy', 'Liveness probe failed: timeout')],
      title: 'failing probe',
      cites: 'Liveness probe failed',
    },
    'a missing Secret': {
      given: [
        heldByBudget(),
        cartPod('cart-new', {
          node: 'node-a',
          waiting: 'CreateContainerConfigError',
          message: 'secret "db" not found',
        }),
      ],
      title: 'cannot start its container',
      cites: 'not found',
    },
    'off the path': {
      given: [node('node-a'), exited],
      as: 'observation',
      cites: 'CrashLoopBackOff',
      status: 'none',
    },
  },
  silent: {
    'a hook that was killed for another reason': hookEnded('Error'),
    'old restarts of a ready pod': [
      heldByBudget(),
      cartPod('cart-new', { node: 'node-a', lastExit: { reason: 'Error', exitCode: 1 } }),
    ],
  },
});

test('an agent is not blamed for a taint that an administrator set', async () => {
  const { causes } = await diagnose(agentDown('meshy.example/dedicated'));
  expect(causes.map(({ rule }) => rule)).toEqual(['kubernetes/pod-unschedulable']);
  expect(causes[0].explanation).toContain('tainted with meshy.example/dedicated');
});
