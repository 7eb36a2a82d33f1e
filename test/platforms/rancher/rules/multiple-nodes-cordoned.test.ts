import { host, OLD } from '../../../../sample-bundles/harvester-objects';
import { condition } from '../../../../sample-bundles/kubernetes-objects';
import { volume, volumeName } from '../../../../sample-bundles/longhorn-objects';
import rule from '../../../../src/platforms/rancher/rules/multiple-nodes-cordoned';
import { testRule } from '../../../support/rule-tester';
import { FIRST, inPreDrain, lines, SECOND, THIRD } from '../../harvester/scenes';

const degraded = volume('shop/data', {
  attachedTo: FIRST,
  healthyOn: [FIRST],
  conditions: [condition('Scheduled', false)],
});
const VOLUME_WAIT = `Waiting for volume ${volumeName('shop/data')} to be healthy...`;

testRule(rule, {
  fires: {
    'a wide table of nodes on two releases': {
      given: [
        lines(
          'NAME   STATUS                     ROLES                       AGE    VERSION          INTERNAL-IP   EXTERNAL-IP   OS-IMAGE           KERNEL-VERSION   CONTAINER-RUNTIME',
          'oak1   Ready                      control-plane,etcd,master   210d   v1.24.7+rke2r1   10.1.0.1      <none>        Harvester v1.1.1   5.14.21          containerd://1.7.11',
          'oak2   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.22.12+rke2r1  10.1.0.2      <none>        Harvester v1.0.3   5.14.21          containerd://1.7.11',
          'oak3   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.22.12+rke2r1  10.1.0.3      <none>        Harvester v1.0.3   5.14.21          containerd://1.7.11',
        ),
      ],
      title: 'oak2 and oak3',
      cites: 'SchedulingDisabled',
    },
    'the next node is cordoned too': {
      given: inPreDrain(VOLUME_WAIT, degraded, host(THIRD, OLD, { cordonedFor: 170 })),
      title: `${SECOND} and ${THIRD}`,
      cites: 'unschedulable: true',
    },
  },
  silent: {
    'two nodes in maintenance': [
      lines(
        'NAME   STATUS                     ROLES                       AGE    VERSION          INTERNAL-IP   EXTERNAL-IP   OS-IMAGE           KERNEL-VERSION   CONTAINER-RUNTIME',
        'oak1   Ready                      control-plane,etcd,master   210d   v1.24.7+rke2r1   10.1.0.1      <none>        Harvester v1.0.3   5.14.21          containerd://1.7.11',
        'oak2   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.22.12+rke2r1  10.1.0.2      <none>        Harvester v1.0.3   5.14.21          containerd://1.7.11',
        'oak3   Ready,SchedulingDisabled   control-plane,etcd,master   210d   v1.22.12+rke2r1  10.1.0.3      <none>        Harvester v1.0.3   5.14.21          containerd://1.7.11',
      ),
    ],
    'one cordoned node': inPreDrain(VOLUME_WAIT, degraded),
  },
});
