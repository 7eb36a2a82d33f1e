import rule from '../../../../src/platforms/kubevirt/rules/vm-not-migratable';
import { paste, testRule } from '../../../support/rule-tester';
import { inPreDrain, lines, THIRD, VM_WAIT } from '../../harvester/scenes';
import { guest, pinned } from '../scenes';

testRule(rule, {
  fires: {
    'a table of VMs beside a cordoned node': {
      given: [
        lines(
          '$ kubectl get vmi -A -o wide',
          'NAMESPACE   NAME     AGE   PHASE     IP         NODENAME   READY   LIVE-MIGRATABLE   PAUSED',
          'shop        ledger   20d   Running   10.1.0.9   oak2       True    False',
          '$ kubectl get nodes',
          'NAME   STATUS                     ROLES                       AGE    VERSION',
          'oak1   Ready                      control-plane,etcd,master   210d   v1.27.13+rke2r1',
          'oak2   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.26.13+rke2r1',
        ),
      ],
      title: 'node oak2 cannot be drained',
      cites: 'ledger',
      status: 'stuck',
    },
    'its condition alone': {
      given: [
        lines(
          '  - lastProbeTime: null',
          '    message: VMI uses a PCI host devices',
          '    reason: HostDeviceNotLiveMigratable',
          '    status: "False"',
          '    type: LiveMigratable',
        ),
      ],
      title: 'cannot be live-migrated',
      cites: 'PCI host devices',
    },
    'KubeVirt says so': {
      given: inPreDrain(VM_WAIT, guest(pinned)),
      title: /default\/db.*hv-2/,
      cites: 'PCI host devices',
      confidence: 'confirmed',
    },
    'a container disk': {
      given: inPreDrain(VM_WAIT, guest({ spec: { volumes: [{ containerDisk: { image: 'virtio' } }] } })),
      cites: 'containerDisk',
      confidence: 'likely',
    },
    'a selector that no other node meets': {
      given: inPreDrain(VM_WAIT, guest({ spec: { nodeSelector: { rack: 'b' } } })),
      cites: 'rack: b',
    },
    'a refused eviction alone': {
      given: paste(
        'error when evicting pods/"virt-launcher-db-x7k2p" -n "shop": admission webhook "virt-launcher-eviction-interceptor.kubevirt.io" denied the request: VMI db is configured with an eviction strategy but is not live-migratable',
      ),
      title: 'db',
      cites: 'not live-migratable',
    },
  },
  silent: {
    'a pinned VM on another node': [
      lines(
        '$ kubectl get vmi -A -o wide',
        'NAMESPACE   NAME     AGE   PHASE     IP         NODENAME   READY   LIVE-MIGRATABLE   PAUSED',
        'shop        ledger   20d   Running   10.1.0.9   oak1       True    False',
        '$ kubectl get nodes',
        'NAME   STATUS                     ROLES                       AGE    VERSION',
        'oak1   Ready                      control-plane,etcd,master   210d   v1.27.13+rke2r1',
        'oak2   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.26.13+rke2r1',
      ),
    ],
    'it is on another node': inPreDrain(VM_WAIT, guest(pinned, THIRD)),
    'every node meets its selector': inPreDrain(
      VM_WAIT,
      guest({ spec: { nodeSelector: { 'harvesterhci.io/managed': 'true' } } }),
    ),
  },
});
