import type { Context } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import type { Wait } from '../../diagnosis/wait';
import { Deployment, StatefulSet } from '../../model/kinds';
import { wordsOfWorkload } from './replicas';
import { readyPods, wantedPods } from './workloads';

const CONTROLLER = /controller|operator|manager|provisioner/;
/** Words that many products have in their domains. */
const COMMON =
  /^(?:\w{1,2}|com|org|net|dev|k8s|csi|kube(?:rnetes)?|cattle|openshift|cluster|finalizers?|controller|operator|webhook|storage|pod|node)$/;

const idleControllers = once(({ graph }) =>
  [...graph.all(Deployment), ...graph.all(StatefulSet)].filter(
    (workload) =>
      CONTROLLER.test(workload.name) && wantedPods(workload) !== undefined && readyPods(workload) === 0,
  ),
);

/** The controller that a finalizer's, provisioner's or webhook's domain names, if it has no ready pod. */
export function waitsOnOperator(domain: string | undefined, duty: string, context: Context): Wait[] {
  const words = (domain?.split('/')[0]?.split('.') ?? []).filter((word) => !COMMON.test(word));
  return idleControllers(context)
    .filter(({ name }) => words.some((word) => `-${name}-`.includes(`-${word}-`)))
    .map((on) => ({
      on,
      until: 'ready',
      why: `${on.title}, which probably ${duty}, ${wantedPods(on) ? 'has no ready pod' : 'is scaled to 0 replicas'}.`,
      ...wordsOfWorkload(on, context),
      isGuess: true,
    }));
}
