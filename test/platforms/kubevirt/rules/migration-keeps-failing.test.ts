import rule from '../../../../src/platforms/kubevirt/rules/migration-keeps-failing';
import { paste, testRule } from '../../../support/rule-tester';
import { inPreDrain, lines, VM_WAIT } from '../../harvester/scenes';
import { attempt, guest } from '../scenes';

const migrationTable = (...phases) =>
  lines(
    'NAMESPACE   NAME                    PHASE       VMI',
    phases.map((phase, index) => `default     kubevirt-evacuation-${index}   ${phase.padEnd(12)}db`),
  );

const events = (...rows) => lines('$ kubectl describe vmi -n shop db', rows);
const FAILED =
  '  Warning  Migrated  9m   virt-handler  VirtualMachineInstance migration uid 1f0c failed. reason:link down';

testRule(rule, {
  fires: {
    'one failure is not called many': {
      given: [
        lines(
          '{"component":"virt-handler","kind":"","level":"error","msg":"Live migration failed.","name":"ledger","namespace":"shop","reason":"virError(Code=1, Domain=10, Message=\'internal error: unable to execute QEMU command\')"}',
        ),
      ],
      title: 'of VM shop/ledger failed',
      cites: 'Live migration failed',
      explanation: '“virError',
    },
    'event rows without their header': { given: events(FAILED), title: 'shop/db', cites: 'migration uid' },
    'several failures': {
      given: inPreDrain(
        VM_WAIT,
        guest(),
        attempt(50, 'Failed'),
        attempt(20, 'Failed'),
        attempt(2, 'Running'),
      ),
      explanation: '2 attempts',
      cites: 'phase: Failed',
      status: 'stuck',
    },
    "the launcher's log alone": {
      given: paste(
        '{"component":"virt-launcher","level":"error","msg":"Live migration stuck for 150 sec","name":"db","namespace":"shop"}',
      ),
      title: 'shop/db',
      cites: 'stuck for 150',
    },
    'a table of failed migrations alone': { given: migrationTable('Failed', 'Failed'), cites: 'Failed' },
  },
  silent: {
    'event rows in which a later attempt arrived': events(
      FAILED,
      '  Normal   Migrated  2m   virt-handler  The VirtualMachineInstance migrated to node n2.',
    ),

    'a table in which one has succeeded, and nothing tells which was last': migrationTable(
      'Failed',
      'Failed',
      'Succeeded',
    ),
    'a success followed': inPreDrain(
      VM_WAIT,
      guest(),
      attempt(150, 'Failed'),
      attempt(140, 'Failed'),
      attempt(130, 'Succeeded'),
    ),
    'they are from long before': inPreDrain(
      VM_WAIT,
      guest(),
      attempt(9000, 'Failed'),
      attempt(8000, 'Failed'),
    ),
  },
});
