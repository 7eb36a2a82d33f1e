import { sentences } from '../../../diagnosis/prose';
import { defineRule, disruptive, readOnly } from '../../../diagnosis/rule';
import { MachineConfigPool } from '../../../model/openshift-kinds';
import { isPaused, isPoolDegraded, isPoolPending, poolCounts } from '../pools';
import { poolPaused } from '../signals/daemon';
import { matching, proofsOf } from '../statements';
import { releaseIn } from '../upgrade/release';
import { poolErrors } from '../upgrade/rollout';

export default defineRule({
  id: 'openshift/pool-paused',
  summary: 'A MachineConfigPool is paused, so its nodes do not update.',
  explains: [MachineConfigPool],
  explain(pool, context) {
    const paused = pool.at('spec.paused');
    const said = matching(poolErrors(pool, context), poolPaused);
    const { total, updated = 0 } = poolCounts(pool);
    const hasWork =
      total !== 0 && (isPoolPending(pool) || !pool.isWhole || releaseIn(context).stage === 'applying');
    if (!(isPaused(pool) || (!paused.exists && said.length > 0)) || !hasWork) return undefined;
    const manager = pool
      .at('metadata.managedFields')
      .items.findLast((entry) => entry.at('fieldsV1.f:spec.f:paused').exists);
    const waiting =
      total === undefined
        ? 'its nodes'
        : `${isPoolPending(pool) ? total - updated : total} of its ${total} nodes`;
    return {
      title: `${pool.title} is paused, so ${waiting} will not update`,
      explanation: sentences(
        pool.name === 'master'
          ? 'The machine-config operator cannot finish until the masters have updated, and it touches no node of a paused pool.'
          : 'The pool is waiting for you: it updates no node until it is unpaused. That is deliberate in canary and control-plane-only updates, and it does not hold the control plane.',
        manager && `The field was last set by ${manager.key('manager').text}.`,
      ),
      confidence: paused.exists || said.length > 0 ? 'confirmed' : 'likely',
      isFinal: !isPoolDegraded(pool),
      evidence: [paused, ...proofsOf(said), pool.condition('Updating')],
      remedies: [
        readOnly('See which pools are behind.', context.kubectl`get machineconfigpools`),
        disruptive(
          'Unpause it when its nodes may drain and reboot.',
          context.kubectl`patch machineconfigpool/${pool.name} --type=merge -p '{"spec":{"paused":false}}'`,
        ),
      ],
    };
  },
});
