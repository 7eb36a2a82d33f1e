import { expect, test } from 'vitest';
import { deployment, event, node, object, pod } from '../../../sample-bundles/kubernetes-objects';
import * as kinds from '../../../src/model/kinds';
import { diagnose, paste, podLog } from '../../support/diagnose';
import { cartPod, crashing, daemonSet, heldByBudget, rollout, withoutNetwork } from './scenes';

const noImage = { waiting: 'ImagePullBackOff', message: 'Back-off pulling image "db:9"' };
const endsWith = (line, sick = cartPod('cart-new', { node: 'node-a', ...crashing }), container = 'app') => [
  heldByBudget(),
  sick,
  podLog(sick, container, ['starting', line]),
];
const database = (state = noImage) => [
  object(kinds.Service, 'data/db', { spec: { selector: { app: 'db' }, clusterIP: '10.96.7.7' } }),
  pod('data/db-0', { node: 'node-a', labels: { app: 'db' }, ...state }),
];
const refused = (host) => `fatal: dial tcp ${host}:5432: connect: connection refused`;
const noDns = 'fatal: lookup pay.example.com on 10.96.0.10:53: read udp: i/o timeout';
const daemon = (name, state, on = 'node-a') =>
  pod(`kube-system/${name}-x7k2p`, { node: on, owner: daemonSet(`kube-system/${name}`), ...state });
const initialising = cartPod(
  'cart-new',
  { node: 'node-a', waiting: 'PodInitializing' },
  { status: { initContainerStatuses: [{ name: 'wait', ready: false, state: { running: {} } }] } },
);
const creating = cartPod('cart-new', { node: 'node-a', waiting: 'ContainerCreating' });
const noSandbox = event(
  creating,
  'FailedCreatePodSandBox',
  'Failed to create pod sandbox: failed to setup network',
);
const operator = (name, ready = 0) => {
  const owner = deployment(`tools/${name}`, { replicas: 1, ready });
  return [owner, pod(`tools/${name}-1`, { owner, node: 'node-a', ...(ready ? {} : noImage) })];
};
const finalized = [
  rollout(),
  cartPod(
    'cart-old',
    { node: 'node-b' },
    { metadata: { deletionTimestamp: '2024-03-12T08:20:00Z', finalizers: ['snapper.example.io/flush'] } },
  ),
];
const claim = object(kinds.PersistentVolumeClaim, 'shop/data', { status: { phase: 'Pending' } });
const unprovisioned = [
  heldByBudget(),
  claim,
  event(
    claim,
    'ExternalProvisioning',
    "Waiting for a volume to be created either by the external provisioner 'disks.csi.example.com' or manually",
    { type: 'Normal' },
  ),
  cartPod(
    'cart-new',
    { unschedulable: '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.' },
    { spec: { volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] } },
  ),
];

test.each([
  ['a Service that its log names', [endsWith(refused('db.data.svc.cluster.local')), database()], 'db-0'],
  ['a Service’s address', [endsWith(refused('10.96.7.7')), database()], 'db-0'],
  [
    'what an init container waits for',
    [endsWith('waiting for db.data', initialising, 'wait'), database()],
    'db-0',
  ],
  ['DNS', [endsWith(noDns), pod('kube-system/coredns-a', noImage)], 'coredns-a'],
  [
    'its node’s kube-proxy',
    [endsWith('fatal: dial tcp 10.96.0.1:443: i/o timeout'), daemon('kube-proxy', noImage)],
    'kube-proxy-x7k2p',
  ],
  [
    'the network pod that gives no sandbox',
    [heldByBudget(), creating, noSandbox, daemon('calico-node', crashing)],
    'calico-node-x7k2p',
  ],
  [
    'a network plug-in of an unknown name',
    [withoutNetwork(), daemon('meshy', crashing, 'node-b')],
    'meshy-x7k2p',
  ],
  ['a finalizer’s controller', [finalized, operator('snapper-controller')], 'snapper-controller-1'],
  ['a claim’s provisioner', [unprovisioned, operator('disks-csi-controller')], 'disks-csi-controller-1'],
])('the walk goes on to %s', async (_, given, culprit) => {
  const [cause] = (await diagnose(given)).causes;
  expect([cause.subject.name, cause.confidence]).toEqual([
    culprit,
    expect.stringMatching(/likely|confirmed/),
  ]);
  expect(cause.chain.map(({ subject }) => subject.name)).toContain('node-b');
});

test.each([
  ['the Service that it names is up', [endsWith(refused('db.data.svc')), database({})], 'cart-new'],
  ['its error is no failed connection', [endsWith('fatal: bad option db.data'), database()], 'cart-new'],
  ['the host is outside the cluster', [endsWith(refused('db.data.example.com')), database()], 'cart-new'],
  [
    'it looks for its own peers',
    [
      endsWith(refused('cart.shop.svc')),
      object(kinds.Service, 'shop/cart', { spec: { selector: { app: 'cart' } } }),
    ],
    'cart-new',
  ],
  [
    'one DNS server still answers',
    [endsWith(noDns), pod('kube-system/coredns-a', noImage), pod('kube-system/coredns-b')],
    'cart-new',
  ],
  [
    'kube-proxy is down on another node',
    [
      endsWith('fatal: dial tcp 10.96.0.1:443: i/o timeout'),
      node('node-c'),
      daemon('kube-proxy', noImage, 'node-c'),
    ],
    'cart-new',
  ],
  ['the finalizer’s controller is up', [finalized, operator('snapper-controller', 1)], 'cart-old'],
  ['another product’s controller is down', [finalized, operator('backup-controller')], 'cart-old'],
  ['the provisioner is not in the input', unprovisioned, 'cart-new'],
])('the walk stays where it is when %s', async (_, given, culprit) => {
  expect((await diagnose(given)).causes[0].subject.name).toBe(culprit);
});

test('a dependency that is scaled to zero is named', async () => {
  const given = [endsWith(refused('cache')), deployment('shop/cache', { replicas: 0 })];
  expect((await diagnose(given)).causes[0].explanation).toContain('Deployment shop/cache is scaled to 0');
});

test('an init container that never ends is named and quoted', async () => {
  const [cause] = (await diagnose(endsWith('taking the schema lock', initialising, 'wait'))).causes;
  expect(cause.title).toContain('init container wait');
  expect(cause.explanation).toContain('taking the schema lock');
});

test('a network DaemonSet that leaves the node out is named', async () => {
  const given = [withoutNetwork(), daemonSet('kube-system/calico-node'), daemon('calico-node')];
  expect((await diagnose(given)).causes[0].explanation).toContain('calico-node has no pod on Node node-b');
});

test('a finished pod that a drain waits for leads to its finalizer’s controller, from tables alone', async () => {
  const lines = [
    'error when waiting for pod "feed-1" in namespace "jobs" to terminate: global timeout reached: 10m0s',
    '$ kubectl get pods -n jobs -o custom-columns=NAME:.metadata.name,FINALIZERS:.metadata.finalizers',
    'NAME     FINALIZERS',
    'feed-1   [snapper.example.io/flush]',
  ];
  const [cause] = (
    await diagnose([
      paste(lines.join('\n')),
      paste(
        [
          '$ kubectl get deploy -n tools',
          'NAME                 READY   UP-TO-DATE   AVAILABLE   AGE',
          'snapper-controller   0/0     0            0           9d',
        ].join('\n'),
      ),
    ])
  ).causes;
  expect(cause.explanation).toMatch(/snapper-controller.*scaled to 0/);
});
