import { expect, test } from 'vitest';
import rule from '../../../../src/platforms/kubevirt/rules/vm-not-leaving';
import { diagnose, paste, testRule } from '../../../support/rule-tester';
import { inPreDrain, lines, VM_WAIT } from '../../harvester/scenes';
import { guest, pinned } from '../scenes';

testRule(rule, {
  fires: {
    'the wait line beside a table of migrations': {
      given: [
        lines(
          'Waiting for VM live-migration or shutdown...(1 left)',
          '$ kubectl get vmim -A',
          'NAMESPACE   NAME                        PHASE     VMI',
          'shop        kubevirt-evacuation-d1b2c   Pending   ledger',
        ),
      ],
      title: 'shop/ledger',
      cites: 'Pending',
    },
    'a VM migrating off a cordoned node, with no time shown': {
      given: [
        lines(
          '$ kubectl get nodes',
          'NAME   STATUS                     ROLES                       AGE    VERSION',
          'oak1   Ready                      control-plane,etcd,master   210d   v1.27.13+rke2r1',
          'oak2   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.26.13+rke2r1',
          'oak3   Ready                      control-plane,etcd,master   210d   v1.26.13+rke2r1',
          '$ kubectl describe vmi ledger -n shop',
          'Name:         ledger',
          'Namespace:    shop',
          'Labels:       kubevirt.io/nodeName=oak2',
          'Annotations:  harvesterhci.io/migrationState: Migrating',
          '              harvesterhci.io/migrationUID: 1b2c',
          'API Version:  kubevirt.io/v1',
          'Kind:         VirtualMachineInstance',
        ),
      ],
      title: 'ledger has not finished migrating off node oak2',
      cites: 'migrationState: Migrating',
      status: 'unknown',
      confidence: 'possible',
    },
    'a migration that began an hour ago': {
      given: [
        lines(
          '$ kubectl get nodes',
          'NAME   STATUS                     ROLES                       AGE    VERSION',
          'oak1   Ready                      control-plane,etcd,master   210d   v1.27.13+rke2r1',
          'oak2   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.26.13+rke2r1',
          '$ kubectl describe vmi ledger -n shop',
          'Name:         ledger',
          'Namespace:    shop',
          'Annotations:  harvesterhci.io/migrationState: Migrating',
          'Kind:         VirtualMachineInstance',
          'Events:',
          '  Type    Reason     Age   From          Message',
          '  ----    ------     ----  ----          -------',
          '  Normal  Migrating  55m   virt-handler  VirtualMachineInstance is migrating.',
        ),
      ],
      title: 'has not finished migrating',
      cites: 'migrationState: Migrating',
      status: 'stuck',
    },
    'a retry that waits for a node': {
      given: [
        lines(
          '$ kubectl get vmim -A',
          'NAMESPACE   NAME                        PHASE        VMI',
          'shop        kubevirt-evacuation-a1b2c   Failed       ledger',
          'shop        kubevirt-evacuation-d1b2c   Scheduling   ledger',
        ),
      ],
      title: 'has not finished migrating',
      cites: 'Scheduling',
      explanation: 'no other node has room',
    },
    'a launcher pod that cannot be evicted': {
      given: [
        lines(
          'error when evicting pods/"virt-launcher-ledger-x2b4c" -n "shop" (will retry after 5s): admission webhook "virt-launcher-eviction-interceptor.kubevirt.io" denied the request: Eviction triggered evacuation of VMI "shop/ledger"',
          'error when evicting pods/"virt-launcher-ledger-x2b4c" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod\'s disruption budget.',
        ),
      ],
      title: 'shop/ledger',
      cites: 'virt-launcher-ledger',
      explanation: 'do not delete either',
    },
    'the VM is in a namespace that was not collected': {
      given: inPreDrain(VM_WAIT),
      explanation: 'does not hold this VM',
      cites: 'count: 1',
      confidence: 'possible',
    },
    'the one VM that the job told to stop': {
      given: lines('Stop shop/db', VM_WAIT, VM_WAIT),
      title: 'VM shop/db',
      explanation: 'told it to stop',
      cites: 'Stop shop/db',
    },
  },
  silent: {
    'a pasted count that falls': [
      lines(
        '2025-03-04T10:00:00Z Waiting for VM live-migration or shutdown...(count: 3)',
        '2025-03-04T10:00:05Z Waiting for VM live-migration or shutdown...(count: 3)',
        '2025-03-04T10:00:10Z Waiting for VM live-migration or shutdown...(count: 2)',
        '2025-03-04T10:00:15Z Waiting for VM live-migration or shutdown...(count: 1)',
      ),
    ],
    'a VM migrating off a node that is not cordoned': [
      lines(
        '$ kubectl get nodes',
        'NAME   STATUS                     ROLES                       AGE    VERSION',
        'oak1   Ready                      control-plane,etcd,master   210d   v1.27.13+rke2r1',
        'oak2   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.26.13+rke2r1',
        'oak3   Ready                      control-plane,etcd,master   210d   v1.26.13+rke2r1',
        '$ kubectl describe vmi ledger -n shop',
        'Name:         ledger',
        'Namespace:    shop',
        'Labels:       kubevirt.io/nodeName=oak3',
        'Annotations:  harvesterhci.io/migrationState: Migrating',
        '              harvesterhci.io/migrationUID: 1b2c',
        'API Version:  kubevirt.io/v1',
        'Kind:         VirtualMachineInstance',
      ),
    ],
    'migrations that go well': [
      lines(
        'NAMESPACE   NAME                        PHASE       VMI',
        'shop        kubevirt-evacuation-a1b2c   Succeeded   ledger',
        'shop        kubevirt-evacuation-d1b2c   Running     till',
      ),
    ],
    'the reason is known': inPreDrain(VM_WAIT, guest(pinned)),
    'the VMs have left': paste(`${VM_WAIT}\nall VMs on node n1 have been live-migrated or shutdown`),
  },
});

test('a migration that began seconds ago is progress', async () => {
  const { upgrade, causes } = await diagnose([
    lines(
      '$ kubectl get nodes',
      'NAME   STATUS                     ROLES                       AGE    VERSION',
      'oak1   Ready                      control-plane,etcd,master   210d   v1.27.13+rke2r1',
      'oak2   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.26.13+rke2r1',
      '$ kubectl describe vmi ledger -n shop',
      'Name:         ledger',
      'Namespace:    shop',
      'Annotations:  harvesterhci.io/migrationState: Migrating',
      'Kind:         VirtualMachineInstance',
      'Events:',
      '  Type    Reason     Age   From          Message',
      '  ----    ------     ----  ----          -------',
      '  Normal  Migrating  40s   virt-handler  VirtualMachineInstance is migrating.',
    ),
  ]);
  expect([upgrade.status, causes]).toEqual(['progressing', []]);
});

test('a first attempt that is running is progress', async () => {
  const { upgrade, causes } = await diagnose([
    lines(
      '$ kubectl get nodes',
      'NAME   STATUS                     ROLES                       AGE    VERSION',
      'oak1   Ready                      control-plane,etcd,master   210d   v1.27.13+rke2r1',
      'oak2   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.26.13+rke2r1',
      '$ kubectl get vmi,vmim -A',
      'NAMESPACE   NAME                                        AGE   PHASE     IP         NODENAME   READY',
      'shop        virtualmachineinstance.kubevirt.io/ledger   20d   Running   10.1.0.9   oak2       True',
      '',
      'NAMESPACE   NAME                                                                    PHASE       VMI',
      'shop        virtualmachineinstancemigration.kubevirt.io/kubevirt-evacuation-a1b2c   Succeeded   till',
      'shop        virtualmachineinstancemigration.kubevirt.io/kubevirt-evacuation-d1b2c   Running     ledger',
    ),
  ]);
  expect([upgrade.status, causes]).toEqual(['progressing', []]);
});
