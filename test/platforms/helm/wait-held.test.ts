import { describe, expect, test } from 'vitest';
import { ago, condition, event, object, pod } from '../../../sample-bundles/kubernetes-objects';
import {
  DaemonSet,
  Deployment,
  Job,
  PersistentVolumeClaim,
  Service,
  StatefulSet,
} from '../../../src/model/kinds';
import rule from '../../../src/platforms/helm/rules/wait-held';
import { diagnose, paste, podLog } from '../../support/diagnose';
import { testRule } from '../../support/rule-tester';
import { failedWith } from './builders';

const notReady = (kind) =>
  `resource ${kind}/shop/cart not ready. status: InProgress, message: Updated: 0/2\ncontext deadline exceeded`;
const metadata = { annotations: { 'meta.helm.sh/release-name': 'cart' } };
const awaited = (kind, spec, status = {}, error = notReady(kind.kind)) => [
  ...failedWith(error),
  object(kind, 'shop/cart', { metadata, spec, status }),
];
const behind = { replicas: 2, readyReplicas: 2, updatedReplicas: 1 };
const partitioned = { replicas: 2, updateStrategy: { rollingUpdate: { partition: 1 } } };
const owner = object(Deployment, 'shop/cart', { metadata, spec: { replicas: 1 } });
const initialising = (minutes) =>
  pod(
    'shop/cart-x',
    { owner, ready: false },
    {
      metadata: { creationTimestamp: ago(minutes) },
      status: {
        phase: 'Pending',
        initContainerStatuses: [{ name: 'await-schema', state: { running: { startedAt: ago(minutes) } } }],
        containerStatuses: [{ name: 'app', state: { waiting: { reason: 'PodInitializing' } } }],
      },
    },
  );
const TIMEOUT = 'timed out waiting for the condition';

testRule(rule, {
  fires: {
    'a suspended Job': { given: awaited(Job, { suspend: true }), title: 'suspended', cites: 'suspend: true' },
    'a Job without workers': {
      given: awaited(Job, { parallelism: 0 }),
      title: 'parallelism 0',
      cites: 'parallelism: 0',
    },
    'a paused Deployment': {
      given: awaited(Deployment, { replicas: 2, paused: true }, behind),
      title: 'is paused',
      cites: 'paused: true',
    },
    'a partition, where Helm names nothing': {
      given: awaited(StatefulSet, partitioned, behind, TIMEOUT),
      title: 'partition 1',
      cites: 'partition: 1',
    },
    OnDelete: {
      given: awaited(
        DaemonSet,
        { updateStrategy: { type: 'OnDelete' } },
        { desiredNumberScheduled: 2, numberReady: 2 },
      ),
      title: 'OnDelete',
      cites: 'OnDelete',
    },
    'a long minReadySeconds': {
      given: awaited(Deployment, { replicas: 2, minReadySeconds: 900 }, behind, TIMEOUT),
      title: 'minReadySeconds: 900',
      cites: 'minReadySeconds: 900',
    },
    'an init container': {
      given: [
        ...failedWith(notReady('Deployment')),
        owner,
        initialising(40),
        podLog('shop/cart-x', 'await-schema', ['waiting for schema 42']),
      ],
      title: 'init container await-schema',
      cites: 'waiting for schema 42',
    },
  },
  silent: {
    'a Job that was resumed': awaited(Job, { suspend: false }),
    'a short minReadySeconds': awaited(Deployment, { replicas: 2, minReadySeconds: 10 }, behind),
    'a young init container': [...failedWith(notReady('Deployment')), owner, initialising(1)],
    'a partition whose new pod crashes': [
      ...awaited(StatefulSet, partitioned, behind),
      pod('shop/cart-1', { owner: object(StatefulSet, 'shop/cart'), waiting: 'CrashLoopBackOff' }),
    ],
  },
});

const typed = (error, command, ...output) => [
  paste(
    [
      `$ helm upgrade cart ./cart -n shop --wait`,
      `Error: UPGRADE FAILED: ${error}`,
      `$ kubectl -n shop ${command}`,
      ...output,
      '',
    ].join('\n'),
  ),
];
const described = (kind, ...fields) =>
  typed(notReady(kind), `describe ${kind.toLowerCase()} cart`, 'Name:  cart', 'Namespace:  shop', ...fields);
const deleted = {
  metadata: { ...metadata, deletionTimestamp: ago(50), finalizers: ['audit.example.com/keep'] },
};
const balancer = object(Service, 'shop/cart', { metadata, spec: { type: 'LoadBalancer' } });
const HOOK = `pre-upgrade hooks failed: ${notReady('Job')}`;
const PODS = 'NAME         READY   STATUS     RESTARTS   AGE';
const hook = object(Job, 'shop/cart', { metadata: { annotations: { 'helm.sh/hook': 'pre-upgrade' } } });
const claim = object(PersistentVolumeClaim, 'shop/cart', { status: { phase: 'Pending' } });
const deadline = { reason: 'DeadlineExceeded', message: 'Job was active longer than specified deadline' };

describe('the first cause says why Helm waits in vain', () => {
  test.each([
    [
      'a hook that runs on',
      typed(
        HOOK,
        'get pods',
        PODS,
        'cart-x7k2p   1/1     Running    0          40m',
        '$ kubectl -n shop logs cart-x7k2p',
        'waiting for the lock',
      ),
      /still running.*waiting for the lock/,
    ],
    [
      'a hook that runs on, in a bundle',
      [
        ...failedWith(HOOK),
        hook,
        pod('shop/cart-x7k2p', { owner: hook }),
        podLog('shop/cart-x7k2p', 'app', ['waiting for the lock']),
      ],
      /waiting for the lock/,
    ],
    ['a sidecar', typed(HOOK, 'get pods', PODS, 'cart-x7k2p   1/2     NotReady   0          40m'), /sidecar/],
    [
      'a claim',
      [
        ...failedWith(notReady('PersistentVolumeClaim')),
        claim,
        event(claim, 'FailedBinding', 'no storage class is set', { type: 'Normal' }),
      ],
      /no storage class/,
    ],
    ['a described Job', described('Job', 'Parallelism:  1', 'Suspend:  true'), /is suspended/],
    [
      'a listed Job',
      typed(
        `pre-upgrade hooks failed: ${TIMEOUT}`,
        'get jobs',
        'NAME        STATUS      COMPLETIONS   DURATION   AGE',
        'cart-load   Suspended   0/1                      40m',
      ),
      /cart-load is suspended/,
    ],
    [
      'a described StatefulSet',
      described(
        'StatefulSet',
        'Replicas:  2 desired | 2 total',
        'Update Strategy:  RollingUpdate',
        '  Partition:  2',
      ),
      /partition 2/,
    ],
    [
      'a described strategy',
      described('StatefulSet', 'Replicas:  2 desired | 2 total', 'Update Strategy:  OnDelete'),
      /OnDelete/,
    ],
    [
      'a described Deployment',
      described(
        'Deployment',
        'Replicas:  2 desired | 1 updated | 3 total | 2 available | 1 unavailable',
        'StrategyType:  RollingUpdate',
        'MinReadySeconds:  600',
      ),
      /minReadySeconds: 600/,
    ],
    [
      'an old hook that Helm does not name',
      [
        ...failedWith(`pre-upgrade hooks failed: ${TIMEOUT}`),
        object(Job, 'shop/cart', { ...deleted, status: { succeeded: 1 } }),
      ],
      /finalizer audit.example.com/,
    ],
    [
      'an old hook that the input lacks',
      typed('pre-upgrade hooks failed: resource Job/shop/load still exists. status: Terminating', 'version'),
      /shop\/load is stuck terminating/,
    ],
    [
      'a deadline',
      awaited(
        Job,
        {},
        { conditions: [condition('Failed', true, deadline)] },
        `pre-upgrade hooks failed: ${notReady('Job')}`,
      ),
      /longer than specified deadline/,
    ],
    [
      'a load balancer',
      [
        ...failedWith(TIMEOUT),
        balancer,
        event(balancer, 'AllocationFailed', 'no available IPs', { type: 'Warning' }),
      ],
      /no available IPs/,
    ],
    [
      'a custom resource',
      awaited(
        { group: 'db.example.com', kind: 'Database' },
        {},
        { conditions: [condition('Ready', false, { message: 'version 9 is not offered' })] },
      ),
      /version 9 is not offered/,
    ],
    [
      'a CRD',
      [
        ...failedWith(
          `resource CustomResourceDefinition//tills.example.com not ready. status: InProgress\n${TIMEOUT}`,
        ),
        object({ group: 'apiextensions.k8s.io', kind: 'CustomResourceDefinition' }, 'tills.example.com', {
          status: {
            conditions: [
              condition('NamesAccepted', false, { message: '"till" is already in use' }),
              condition('Established', false, { message: 'not all names are accepted' }),
            ],
          },
        }),
      ],
      /names are accepted|already in use/,
    ],
  ])('%s', async (_, given, words) => {
    const [first] = (await diagnose(given)).causes;
    expect(`${first.title} ${first.explanation}`).toMatch(words);
  });
});
