import { expect, test } from 'vitest';
import { host, NEW, OLD, upgrading } from '../../../../sample-bundles/harvester-objects';
import { condition } from '../../../../sample-bundles/kubernetes-objects';
import rule from '../../../../src/platforms/harvester/rules/os-upgrade-not-applied';
import { diagnose, paste, testRule } from '../../../support/rule-tester';
import { at, ELEMENTAL, inPostDrain, lines, SECOND } from '../scenes';

const FALLBACK = 'BOOT_IMAGE=(loop0)/boot/vmlinuz cos-img/filename=/cOS/passive.img panic=0 upgrade_failure';

const readyFor = (minutes) =>
  at(
    'Waiting Reboot',
    host(
      SECOND,
      { ...OLD, kubernetes: NEW.kubernetes },
      { cordonedFor: 200, conditions: [condition('Ready', true, { minutes })] },
    ),
  );

testRule(rule, {
  fires: {
    'a node that is marked with another OS than it runs': {
      given: [
        lines(
          'Name:               oak2',
          'Roles:              control-plane,etcd,master',
          'Annotations:        harvesterhci.io/pendingOSImage: Harvester v1.4.1',
          'Unschedulable:      true',
          'System Info:',
          '  OS Image:                   Harvester v1.4.0',
          '  Kubelet Version:            v1.30.7+rke2r1',
        ),
      ],
      title: 'still runs Harvester v1.4.0',
      cites: 'pendingOSImage',
    },
    'a full state partition': {
      given: [
        lines(
          'INFO[2025-03-04T10:00:00Z] Copying /tmp/rootfs source...',
          "ERRO[2025-03-04T10:00:09Z] Failed deploying image to file '/run/initramfs/cos-state/cOS/transition.img': no space left on device",
        ),
      ],
      title: 'cannot install the new OS',
      cites: 'no space left',
    },
    'the installer fails': {
      given: inPostDrain(ELEMENTAL),
      title: `node ${SECOND}`,
      explanation: 'input/output error',
      cites: 'return code: 33',
    },
    'it booted the fallback': {
      given: [at('Waiting Reboot'), paste(FALLBACK)],
      title: /hv-2.*fell back/,
      cites: 'upgrade_failure',
      confidence: 'confirmed',
    },
    'Ready without a break since before the job ended': {
      given: readyFor(5000),
      title: 'was never rebooted',
      cites: 'completionTime',
    },
    'Ready again after the job, on the old OS': {
      given: readyFor(100),
      title: 'still runs Harvester v1.3.1',
      cites: 'osImage',
      confidence: 'likely',
    },
  },
  silent: {
    'it is down': at('Waiting Reboot', host(SECOND, OLD, { silentFor: 170 })),
    'the reboot is minutes old': upgrading({ stage: 'nodes', state: 'Waiting Reboot', minutes: 4 }),
  },
});

test('an incomplete state file is named as the known bug that it is', async () => {
  const { causes } = await diagnose(
    lines(
      'ERRO[2024-03-12T07:00:00Z] Invalid upgrade command setup undefined state partition',
      ELEMENTAL.slice(1),
    ),
  );
  expect(causes[0].explanation).toContain('fixed in v1.2.1');
  expect(causes[0].links).toEqual(['https://github.com/harvester/harvester/issues/4526']);
});
