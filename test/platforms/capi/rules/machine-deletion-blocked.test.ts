import { expect } from 'vitest';
import { ago, condition } from '../../../../sample-bundles/kubernetes-objects';
import deletionBlocked from '../../../../src/platforms/capi/rules/machine-deletion-blocked';
import { paste, testRule } from '../../../support/rule-tester';
import { OLD, NEW, controlPlane, machine } from '../scenes';

const deleting = (minutes, status, annotations?) =>
  machine('blue-a', OLD, {
    phase: 'Deleting',
    metadata: { deletionTimestamp: ago(minutes), annotations },
    ...status,
  });
const drain = condition('Deleting', true, {
  reason: 'DrainingNode',
  message:
    'Drain not completed yet (started at 2024-03-12T07:00:00Z):\n* Pod shop/db-0: deletionTimestamp set, but still not removed from the Node\nAfter above Pods have been removed from the Node, the following Pods will be evicted: kube-system/dns',
});

const volumeEvent = (outcome, error = '') =>
  `I0312 09:00:00.000000       1 recorder.go:1] "${outcome} waiting for node volumes detaching, Machine's node \\"n1\\"${error}" logger="events" object={"kind":"Machine","namespace":"fleet","name":"blue-a"}\n`;
const volumesUnchecked = volumeEvent('error', ': failed to list VolumeAttachments: i/o timeout');

testRule(deletionBlocked, {
  fires: {
    'a check of its volumes that fails': {
      given: [paste(volumeEvent('success') + volumesUnchecked)],
      title: /blue-a .* check that its volumes have detached fails/,
      cites: 'i/o timeout',
    },
    'a drain, in the newer conditions kept beside the older': {
      given: [controlPlane(), deleting(120, { v1beta2: { conditions: [drain] } })],
      title: /blue-a .* shop\/db-0 is stuck terminating/,
      cites: 'Drain not completed yet',
      status: 'stuck',
      check: (_, { upgrade }) =>
        expect([upgrade.from, upgrade.to, upgrade.phase]).toEqual([OLD, NEW, 'replacing the control plane']),
    },
    'a hook': {
      given: [
        controlPlane(),
        deleting(
          120,
          {
            conditions: [condition('PreDrainDeleteHookSucceeded', false, { reason: 'WaitingExternalHook' })],
          },
          { 'pre-drain.delete.hook.machine.cluster.x-k8s.io/backup': 'agent' },
        ),
      ],
      title: 'pre-drain.delete.hook.machine.cluster.x-k8s.io/backup',
      cites: 'WaitingExternalHook',
    },
    'one log line': {
      given: [
        paste(
          'I0312 09:00:00.000000 1 machine_controller.go:380] "Waiting for node volumes to be detached" controller="machine" Machine="fleet/blue-a"\n',
        ),
      ],
      title: /fleet\/blue-a .* volumes/,
      cites: 'volumes to be detached',
    },
  },
  silent: {
    'a check of its volumes that later worked': [paste(volumesUnchecked + volumeEvent('success'))],
    'a deletion that has just begun': [controlPlane(), deleting(3, { conditions: [drain] })],
    'a hook on a machine that stays': [
      controlPlane(),
      machine('blue-a', OLD, {
        metadata: { annotations: { 'pre-drain.delete.hook.machine.cluster.x-k8s.io/backup': '' } },
      }),
    ],
  },
});
