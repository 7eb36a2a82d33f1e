import { expect, test } from 'vitest';
import rule from '../../../../src/platforms/rancher/rules/rke1-resources-left';
import { diagnose, testRule } from '../../../support/rule-tester';
import { lines } from '../../harvester/scenes';

testRule(rule, {
  fires: {
    "the hook's log": {
      given: [
        lines(
          'Rancher v2.12+ does not support RKE1. Detected RKE1-related resources (listed below).',
          'Please migrate these clusters to RKE2 or K3s, or delete the related resources.',
        ),
      ],
      title: 'RKE1 resources are left',
      cites: 'does not support RKE1',
    },
  },
  silent: {
    "the hook's own source": [lines('echo "Error: Rancher v2.12+ does not support RKE1.')],
  },
});

test("it comes before Helm's word that the hook failed", async () => {
  const { causes } = await diagnose([
    lines(
      'Error: UPGRADE FAILED: pre-upgrade hooks failed: job rancher-pre-upgrade failed: BackoffLimitExceeded',
      '',
      'Error: Rancher v2.12+ does not support RKE1.',
    ),
  ]);
  expect(causes[0].rule).toBe(rule.id);
});
