import { expect, test } from 'vitest';
import { diagnose, paste } from '../../support/diagnose';
import { aligned } from '../../support/pasted';

const causesOf = async (...lines) => (await diagnose([paste(`${lines.flat().join('\n')}\n`)])).causes;

test.each([
  ['<pending>', true],
  ['192.0.2.7', false],
])('a timeout beside a load balancer at %s', async (address, isBlamed) => {
  const [cause] = await causesOf(
    '$ helm upgrade cart ./cart -n shop --wait',
    'Error: UPGRADE FAILED: context deadline exceeded',
    '$ kubectl get svc -n shop',
    aligned(
      'NAME|TYPE|CLUSTER-IP|EXTERNAL-IP|PORT(S)|AGE',
      `cart-edge|LoadBalancer|10.0.0.9|${address}|443/TCP|1h`,
    ),
  );
  expect(cause.title.includes('cart-edge')).toBe(isBlamed);
});

const CHECK = [
  '$ kubectl rollout status deploy/cart -n shop',
  'Waiting for deployment "cart" rollout to finish: 0 out of 3 new replicas have been updated...',
];

test('a rollout check that times out leads to its Deployment, and says if that is paused', async () => {
  const failed = [...CHECK, 'error: timed out waiting for the condition'];
  const pause = ["$ kubectl get deploy cart -n shop -o jsonpath='{.spec.paused}'", 'true'];
  expect((await causesOf(failed))[0].title).toMatch('shop/cart does not finish its rollout');
  expect((await causesOf(failed, pause))[0].title).toMatch('shop/cart is paused');
});

test('a rollout check that passes is no cause', async () => {
  expect(await causesOf(CHECK, 'deployment "cart" successfully rolled out')).toEqual([]);
});
