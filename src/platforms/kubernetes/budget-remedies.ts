import { inNamespace } from '../../diagnosis/command';
import type { Context } from '../../diagnosis/context';
import { type Advice, disruptive, readOnly, safe } from '../../diagnosis/rule';
import type { Resource } from '../../graph/resource';
import { isGuard } from './budgets';
import { WORKLOADS } from './workloads';

const PRIMARY = /^(?:primary|master|leader)$/;

/** Database operators put the role in a label, and a table of budgets shows it only in a name. */
const isOfPrimary = (object: Resource): boolean =>
  /-primary(?:-pdb)?$|^postgres-.+-pdb$/.test(object.name) ||
  [...object.at('metadata.labels').entries, ...object.at('spec.selector.matchLabels').entries].some(
    ([key, { text = '' }]) => /role/i.test(key) && PRIMARY.test(text),
  );

/** `guarded` is the budget or, where the input lacks it, the pod. `fix` is what would give it a pod to spare. */
export function budgetRemedies(
  guarded: Resource,
  pod: Resource | undefined,
  fix: string,
  { graph, kubectl }: Context,
): Advice[] {
  const both = pod ? [guarded, pod] : [guarded];
  if (both.some(isGuard))
    return [
      readOnly(
        'Do not relax the budget or delete the pod: it guards data or quorum. Find out what its operator is waiting for.',
      ),
    ];
  const operand = pod && graph.from(pod, 'owned-by').find((owner) => !owner.is(...WORKLOADS));
  const operator = operand ? `the operator of ${operand.phrase}` : 'its operator';
  if (both.some(isOfPrimary))
    return [
      readOnly(
        'Do not delete the pod or relax the budget: it is a database’s primary, and writes can be lost.',
      ),
      disruptive(
        `Have ${operator} switch over to a replica on another node first, adding one if there is none. After the switchover the pod can be evicted.`,
      ),
    ];
  if (operand)
    return [
      safe(fix),
      readOnly(`Do not delete the pod. Let ${operator} move it, for a database by a switchover.`),
    ];
  return [
    safe(fix),
    disruptive(
      'Save the budget and relax it for the upgrade. An operator that owns it may put it back. Node updates then resume.',
    ),
    disruptive(
      'Or delete the pod, which ignores the budget. The application loses that replica, so switch a database’s primary over first.',
      pod && kubectl`${inNamespace(pod)} delete pod ${pod.name}`,
    ),
  ];
}
