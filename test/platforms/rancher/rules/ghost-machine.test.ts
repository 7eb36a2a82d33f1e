import { host, OLD } from '../../../../sample-bundles/harvester-objects';
import { ago } from '../../../../sample-bundles/kubernetes-objects';
import { machine, machineName } from '../../../../sample-bundles/rancher-objects';
import rule from '../../../../src/platforms/rancher/rules/ghost-machine';
import { paste, testRule } from '../../../support/rule-tester';
import { lines } from '../../harvester/scenes';
import { beforeAnyNode, downstream, QUEUED } from '../scenes';

const ghost = (minutes) =>
  machine(
    'gone',
    { version: OLD.kubernetes },
    { metadata: { creationTimestamp: ago(minutes) }, status: { nodeRef: undefined, phase: 'Provisioning' } },
  );

const machineTable = (age) =>
  lines(
    'NAMESPACE     NAME          CLUSTER   NODENAME   PROVIDERID   PHASE          AGE    VERSION',
    'fleet-local   custom-0a1b   local     hv-1       rke2://hv-1  Running        90d',
    `fleet-local   custom-9z8y   local                             Provisioning   ${age}`,
  );

testRule(rule, {
  fires: {
    'two machines for one node': {
      given: [
        lines(
          'NAME                  CLUSTER   NODENAME   PROVIDERID     PHASE     AGE    VERSION',
          'custom-1a2b3c4d5e6f   local     oak1       rke2://oak1    Running   210d',
          'custom-2a2b3c4d5e6f   local     oak1       rke2://oak1    Running   10d',
        ),
      ],
      title: 'custom-1a2b3c4d5e6f shares node oak1',
      cites: 'custom-1a2b3c4d5e6f',
    },
    'it never got a node': {
      given: beforeAnyNode(QUEUED, ghost(9000)),
      title: machineName('gone'),
      cites: 'phase: Provisioning',
    },
    'its node does not exist': {
      given: beforeAnyNode(QUEUED, machine('gone', { version: OLD.kubernetes })),
      title: 'does not exist',
      cites: 'name: gone',
    },
    'the refusal alone': {
      given: paste(
        'admission webhook "validator.harvesterhci.io" denied the request: machine fleet-local/custom-0a1b is not running',
      ),
      title: 'custom-0a1b',
      cites: 'is not running',
      status: 'blocked',
    },
    'a table of machines alone': {
      given: machineTable('40d'),
      title: 'custom-9z8y is in phase Provisioning',
      cites: 'custom-9z8y',
    },
  },
  silent: {
    'one node name in two clusters': [
      lines(
        'NAME                  CLUSTER   NODENAME   PROVIDERID     PHASE     AGE    VERSION',
        'custom-1a2b3c4d5e6f   local     oak1       rke2://oak1    Running   210d',
        'custom-2a2b3c4d5e6f   other     oak1       rke2://oak1    Running   10d',
      ),
    ],
    'a row that is minutes old': machineTable('4m'),
    'a node that is joining': beforeAnyNode(QUEUED, ghost(5)),
    "a downstream node, which the manager's bundle never holds": [
      host('manager', OLD),
      downstream('waiting for plan to be applied', 90),
    ],
  },
});
