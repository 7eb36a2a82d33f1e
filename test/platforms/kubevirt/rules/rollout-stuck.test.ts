import { condition, object, pod } from '../../../../sample-bundles/kubernetes-objects';
import { KubeVirt } from '../../../../src/platforms/kubevirt/kinds';
import rule from '../../../../src/platforms/kubevirt/rules/rollout-stuck';
import { paste } from '../../../support/diagnose';
import { testRule } from '../../../support/rule-tester';
import { inServices, lines, THIRD } from '../../harvester/scenes';

const KUBEVIRT_WAIT = ['KubeVirt current version: 1.6.3, target version: 1.7.0'];
const rollingOut = (minutes) =>
  object(KubeVirt, 'harvester-system/kubevirt', {
    status: { conditions: [condition('Available', false, { reason: 'DeploymentInProgress', minutes })] },
  });

const operatorLine = (msg, reason?) =>
  JSON.stringify({
    component: 'virt-operator',
    level: reason ? 'error' : 'info',
    msg,
    reason,
    timestamp: '2024-03-12T06:00:00Z',
  });
const OLD_PODS = operatorLine('DaemonSet virt-handler waiting for out of date pods to terminate.');
const requeued = (reason) => paste(operatorLine('reenqueuing KubeVirt kubevirt/kubevirt', reason));

testRule(rule, {
  fires: {
    'a table in phase Deploying': {
      given: [
        lines(
          '$ kubectl get kubevirt -A',
          'NAMESPACE          NAME       AGE    PHASE',
          'harvester-system   kubevirt   210d   Deploying',
        ),
      ],
      title: 'does not reach',
      cites: 'Deploying',
    },
    "the dashboard's refusal to migrate": {
      given: [lines('Migration failed: KubeVirt is not ready')],
      title: 'does not reach',
      cites: 'KubeVirt is not ready',
    },
    'a handler without the annotations': {
      given: inServices(
        KUBEVIRT_WAIT,
        rollingOut(170),
        pod('harvester-system/virt-handler-q7r2m', { node: THIRD }),
      ),
      title: 'virt-handler-q7r2m',
      cites: 'DeploymentInProgress',
    },
    'the operator waits for old pods': { given: paste(OLD_PODS), confidence: 'likely', cites: 'out of date' },
    'the operator fails on every pass': {
      given: requeued('unable to create role: forbidden'),
      title: /unable to create role: forbidden$/,
      cites: 'reenqueuing',
    },
  },
  silent: {
    'a table in phase Deployed': [
      lines(
        '$ kubectl get kubevirt -A',
        'NAMESPACE          NAME       AGE    PHASE',
        'harvester-system   kubevirt   210d   Deployed',
      ),
    ],
    'a write conflict': requeued('the object has been modified'),
    'the rollout ended': lines(OLD_PODS, operatorLine('All KubeVirt components ready')),
    'the rollout has just begun': inServices(KUBEVIRT_WAIT, rollingOut(4)),
  },
});
