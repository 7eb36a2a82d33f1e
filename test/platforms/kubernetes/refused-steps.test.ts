import { expect, test } from 'vitest';
import { condition, object } from '../../../sample-bundles/kubernetes-objects';
import { APIService } from '../../../src/model/kinds';
import { diagnose, paste } from '../../support/diagnose';
import { failedWith } from '../helm/builders';

const unmappedKind = (name, isAvailable) => [
  ...failedWith(
    'resource mapping not found: no matches for kind "Coupon" in version "offers.example.com/v1"',
  ),
  object(APIService, name, {
    status: { conditions: [condition('Available', isAvailable, { message: 'no response from 10.0.0.7' })] },
  }),
];

test('a kind that is missing while its aggregated API is down is blamed on that API', async () => {
  const { causes } = await diagnose(unmappedKind('v1.offers.example.com', false));
  expect(causes.map(({ rule }) => rule)).toEqual(['kubernetes/apiservice-unavailable']);
  expect(causes[0].chain.map(({ subject }) => subject.name)).toEqual(['cart', 'v1.offers.example.com']);
});

test.each([
  ['v1.offers.example.com', true],
  ['v1beta1.metrics.k8s.io', false],
])('a missing kind is not blamed on %s (available: %s)', async (name, isAvailable) => {
  const { causes } = await diagnose(unmappedKind(name, isAvailable));
  expect(causes[0].title).toContain('its CRD is missing');
});

const uncordon = (answer, ...later) =>
  paste(
    [
      '$ kubectl get nodes',
      'NAME   STATUS                     ROLES    AGE   VERSION',
      'w1     Ready,SchedulingDisabled   <none>   40d   v1.31.2',
      'w2     Ready                      <none>   40d   v1.30.6',
      '$ kubectl uncordon w1',
      `error: unable to uncordon node "w1": ${answer}`,
      ...later,
    ].join('\n'),
  );
const UNREACHABLE =
  'Internal error occurred: failed calling webhook "guard.example.com": failed to call webhook: Post "https://guard.ops.svc:443/check": no endpoints available for service "guard"';

test.each([
  [UNREACHABLE, 'kubernetes/webhook-unreachable'],
  ['admission webhook "guard.example.com" denied the request: frozen', 'kubernetes/admission-denied'],
])('a refused uncordon is followed to the webhook: %s', async (answer, rule) => {
  const { upgrade, causes } = await diagnose(uncordon(answer));
  expect(upgrade.status).toBe('stuck');
  expect(causes[0].rule).toBe(rule);
  expect(causes[0].chain.map(({ why }) => why)).toContain('Node w1 cannot be uncordoned.');
});

test('an uncordon that went through later holds nothing up', async () => {
  const { upgrade } = await diagnose(uncordon(UNREACHABLE, '$ kubectl uncordon w1', 'node/w1 uncordoned'));
  expect(upgrade.status).not.toBe('stuck');
});
