import { expect, test } from 'vitest';
import { diagnose, paste } from '../../support/diagnose';

test('a release that Fleet left pending is named as the known bug, and no other is', async () => {
  const LOCKED = 'another operation (install/upgrade/rollback) is in progress';
  const [underFleet] = (await diagnose(paste(`ErrApplied(1) [Cluster fleet-local/local: ${LOCKED}]`))).causes;
  const [plain] = (await diagnose(paste(`Error: UPGRADE FAILED: ${LOCKED}`))).causes;
  expect([underFleet.rule, plain.rule]).toEqual(['helm/release-pending', 'helm/release-pending']);
  expect(underFleet.explanation).toContain('v1.0 to v1.4');
  expect(plain.explanation).not.toContain('fleet-agent');
});

test("a webhook's refusal that is a known bug of the chart is named as one, and no other is", async () => {
  const denial = async (reason) =>
    (await diagnose(paste(`admission webhook "validator.harvesterhci.io" denied the request: ${reason}`)))
      .causes[0];
  expect(
    (await denial('default storage class fast already exists, please reset it first')).explanation,
  ).toContain('known bug in v1.4.0');
  expect((await denial('storage class fast is in use')).explanation).not.toContain('known bug');
});
