import { expect, test } from 'vitest';
import {
  ago,
  condition,
  deployment,
  event,
  node,
  object,
  pod,
} from '../../../sample-bundles/kubernetes-objects';
import { Job, Namespace } from '../../../src/model/kinds';
import { analyse, diagnose, paste, podLog } from '../../support/diagnose';
import { failedWith, installed, ofRelease, revision } from './builders';

const redHerring = pod('shop/mailer-1', {
  waiting: 'CrashLoopBackOff',
  owner: deployment('shop/mailer', { replicas: 1, ready: 0 }),
});
const herrings = [redHerring, deployment('shop/mailer', { replicas: 1, ready: 0 })];
const hookJob = (conditions = []) =>
  object(Job, 'shop/cart-migrate', {
    metadata: { annotations: { 'helm.sh/hook': 'pre-upgrade' } },
    status: { conditions },
  });

test("a failed hook is explained by its pod's last words", async () => {
  const job = hookJob([condition('Failed', true, { reason: 'BackoffLimitExceeded' })]);
  const status = {
    phase: 'Failed',
    containerStatuses: [{ name: 'app', state: { terminated: { exitCode: 1, reason: 'Error' } } }],
  };
  const run = pod('shop/cart-migrate-x', { owner: job, ready: false }, { status });
  const { causes } = await diagnose([
    ...failedWith('pre-upgrade hooks failed: resource Job/shop/cart-migrate not ready. status: Failed'),
    ...herrings,
    job,
    run,
    podLog(run, 'app', ['applying 0042', 'ERROR: column "sku" already exists']),
  ]);
  expect(`${causes[0].title} ${causes[0].explanation}`).toMatch(/cart-migrate.*already exists/);
  expect(causes[0].chain.map(({ subject }) => subject.name)).toEqual([
    'cart',
    'cart-migrate',
    'cart-migrate-x',
  ]);
  expect(causes[0].evidence.map(({ excerpt }) => excerpt).join()).toMatch('already exists');
});

test('a hook that the error does not name is found by its annotation, and followed to a quota', async () => {
  const job = hookJob();
  const refusal = event(
    job,
    'FailedCreate',
    'Error creating: pods "cart-migrate-x" is forbidden: exceeded quota: team, requested: pods=1',
  );
  const { causes } = await diagnose([
    ...failedWith('pre-upgrade hooks failed: timed out waiting for the condition'),
    ...herrings,
    job,
    refusal,
  ]);
  expect(causes.map(({ rule }) => rule)).toEqual(['kubernetes/quota-exceeded']);
  expect(causes[0].explanation).toMatch('pre-upgrade hook of Helm release shop/cart');
});

test("a timeout leads to the release's own workload, whose old pods are still ready", async () => {
  const cart = deployment(
    'shop/cart',
    { replicas: 2 },
    { ...ofRelease, status: { updatedReplicas: 1, unavailableReplicas: 1 } },
  );
  const fresh = pod('shop/cart-new', {
    owner: cart,
    waiting: 'ImagePullBackOff',
    message: 'Back-off pulling image "cart:nope"',
  });
  const { causes } = await diagnose([...failedWith('context deadline exceeded'), ...herrings, cart, fresh]);
  expect(causes.map(({ rule, subject }) => [rule, subject.name])).toEqual([
    ['kubernetes/image-pull-failing', 'cart-new'],
  ]);
});

test("a hook is found by its pod where Jobs were not collected, and a CronJob's pod is passed over", async () => {
  const stuck = (job) =>
    pod(`shop/${job}-x7k2p`, { owner: object(Job, `shop/${job}`), waiting: 'ImagePullBackOff' });
  const { causes } = await diagnose([
    ...failedWith('pre-upgrade hooks failed: timed out waiting for the condition'),
    stuck('backup-28503900'),
    stuck('seed'),
  ]);
  expect([causes[0].subject.name, causes[0].alsoAffects]).toEqual(['seed-x7k2p', undefined]);
});

test('a pending release whose hook still cannot start is put down to the hook', async () => {
  const job = hookJob();
  const run = pod('shop/cart-migrate-x', {
    owner: job,
    minutes: 30,
    unschedulable: '0/3 nodes are available: 3 Insufficient memory.',
  });
  const { causes } = await diagnose([
    installed,
    revision(2, 'pending-upgrade', { minutes: 30 }),
    ...herrings,
    job,
    run,
  ]);
  expect(causes[0].rule).toBe('kubernetes/pod-unschedulable');
  expect(causes[0].explanation).toMatch('locked in pending-upgrade');
});

const transcript = (podRow, state, description) =>
  paste(
    [
      '$ kubectl get pods -n shop',
      'NAME                      READY   STATUS              RESTARTS   AGE',
      'mailer-5dcb84cf5-jg8gl    0/1     CrashLoopBackOff    32         9d',
      podRow,
      '$ helm history cart -n shop',
      'REVISION\tUPDATED                 \tSTATUS\tCHART\tAPP VERSION\tDESCRIPTION',
      `2\tTue Mar 12 09:00:00 2024\t${state}\tcart-1.2.0\t1.0\t${description}`,
      '',
    ].join('\n'),
  );

test.each([
  'context deadline exceeded',
  'pre-upgrade hooks failed: job cart-migrate failed: DeadlineExceeded',
])("in a table, the release's pod is told from its neighbours by name: %s", async (error) => {
  const row = 'cart-migrate-x7k2p        0/1     ImagePullBackOff    0          20m';
  const { causes } = await diagnose([transcript(row, 'failed', `Upgrade "cart" failed: ${error}`)]);
  expect(causes.map(({ subject }) => subject.name)).toEqual(['cart-migrate-x7k2p']);
});

test('a transcript of an upgrade that has just made a pod gives no cause', async () => {
  const row = 'cart-79d9986654-kbjq8     0/1     ContainerCreating   0          12s';
  const { upgrade, causes } = await diagnose([transcript(row, 'pending-upgrade', 'Preparing upgrade')]);
  expect([upgrade.status, causes]).toEqual(['progressing', []]);
});

test('a terminating namespace is followed to what holds it', async () => {
  const namespace = object(Namespace, 'jobs', {
    metadata: { deletionTimestamp: ago(120) },
    status: {
      phase: 'Terminating',
      conditions: [
        condition('NamespaceFinalizersRemaining', true, {
          message:
            'Some content in the namespace has finalizers remaining: example.com/hold in 1 resource instances',
        }),
      ],
    },
  });
  const { causes } = await diagnose([
    ...failedWith('unable to create new content in namespace jobs because it is being terminated'),
    namespace,
  ]);
  expect(causes[0].rule).toBe('kubernetes/finalizer-stuck');
});

test.each([
  [
    'kubernetes/removed-api',
    'unable to recognize "": no matches for kind "CronJob" in version "batch/v1beta1"',
  ],
  [
    'kubernetes/webhook-unreachable',
    'cannot patch "a" with kind Ingress: failed calling webhook "gate.example.com": context deadline exceeded',
  ],
  [
    'kubernetes/admission-denied',
    'pre-upgrade hooks failed: admission webhook "gate.example.com" denied the request: no',
  ],
])('%s is the one cause of an error that it explains', async (rule, error) => {
  const { causes } = await diagnose([paste(`Error: UPGRADE FAILED: ${error}\n`)]);
  expect(causes.map((cause) => cause.rule)).toEqual([rule]);
});

test("an old error in a condition, or in a finished pod's log, raises no alarm", async () => {
  const error = 'Helm upgrade failed: context deadline exceeded';
  const flux = (minutes) =>
    object({ group: 'helm.toolkit.fluxcd.io', kind: 'HelmRelease' }, 'shop/cart', {
      status: { conditions: [condition('Released', false, { message: error, minutes })] },
    });
  const done = pod('shop/helm-install-cart-abcde', { ready: false }, { status: { phase: 'Succeeded' } });
  const old = [node('n1'), done, podLog(done, 'app', ['Error: UPGRADE FAILED: context deadline exceeded'])];
  expect((await diagnose([...old, flux(9000)])).causes).toEqual([]);
  expect((await diagnose([...old, flux(20)])).causes[0].rule).toBe('helm/upgrade-failed');
});

test('a damaged release Secret costs only its error text', async () => {
  const damaged = { ...revision(2, 'failed'), data: { release: 'SDRzSUFBQUE=' } };
  const { causes } = await diagnose([installed, damaged]);
  expect(causes[0].explanation).toMatch('does not hold its error');
});

const CRON_JOB = '---\n# Source: a.yaml\napiVersion: batch/v1beta1\nkind: CronJob\n';
const REFERENCE =
  '---\napiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nspec:\n  scaleTargetRef:\n    apiVersion: apps/v1beta1\n    kind: Deployment\n';

test.each([
  [
    'failed',
    'the current manifest has one',
    '1.25',
    [revision(1, 'deployed', { manifest: REFERENCE + CRON_JOB })],
  ],
  [
    'passed',
    'the removal is later than the target',
    '1.24',
    [revision(1, 'deployed', { manifest: CRON_JOB })],
  ],
  [
    'passed',
    'only a superseded one has',
    '1.25',
    [revision(1, 'superseded', { manifest: CRON_JOB }), revision(2, 'deployed', { manifest: REFERENCE })],
  ],
  [
    'not-checked',
    'the Secret is redacted',
    '1.25',
    [{ ...installed, data: { release: btoa('120 bytes long') } }],
  ],
])('the check for removed APIs is %s when %s', async (result, _, target, given) => {
  const { analysis } = await analyse([node('n1'), ...given]);
  const { checks } = await analysis.readiness(0, target);
  expect(checks.find(({ id }) => id === 'helm/removed-apis').result).toBe(result);
});

test('a hook is named when the record is redacted, and its pod is not repeated as an observation', async () => {
  const job = hookJob();
  const { causes, observations } = await diagnose([
    installed,
    { ...revision(2, 'failed'), data: {} },
    job,
    pod('shop/cart-migrate-x', { owner: job, ready: false }),
  ]);
  expect(causes[0]).toMatchObject({
    title: expect.stringMatching(/pre-upgrade hook.*cart-migrate/),
    confidence: 'likely',
  });
  expect(observations).toEqual([]);
});

test('after a rollback, the events of the deleted pods tell why they failed', async () => {
  const { causes } = await diagnose([
    ...failedWith('resource Deployment/shop/cart not ready. status: InProgress'),
    revision(3, 'deployed', { minutes: 5, description: 'Rollback to 1' }),
    deployment('shop/cart', { replicas: 2 }, ofRelease),
    event(pod('shop/cart-7c9d5f6b48-x2x4z'), 'Unhealthy', 'Readiness probe failed: HTTP 503', { minutes: 6 }),
    event(pod('shop/mailer-7c9d5f6b48-x2x4z'), 'Unhealthy', 'Liveness probe failed'),
  ]);
  expect(causes[0].explanation).toMatch(/Readiness probe failed.*rolled back/);
});

test("a failed hook is quoted with the panic in stern's output", async () => {
  const error = 'Error: UPGRADE FAILED: pre-upgrade hooks failed: job failed: BackoffLimitExceeded';
  const logged = ['panic: no schema', 'goroutine 1 [running]:'].map((text) => `cart-hook-x2x4z cart ${text}`);
  const { causes } = await diagnose([paste([error, '', ...logged].join('\n'))]);
  expect(causes[0].explanation).toMatch('“panic: no schema”');
});
