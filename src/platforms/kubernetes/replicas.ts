import type { Context } from '../../diagnosis/context';
import { complaintOf } from '../../diagnosis/own-words';
import { counted } from '../../diagnosis/prose';
import type { Wait } from '../../diagnosis/wait';
import type { Resource } from '../../graph/resource';
import { DAY } from '../../model/duration';
import { ageOf, isFinished, phaseOf } from './pods';
import { isShortOfPods, podsOf, readyPods, replicaSetsOf, wantedPods } from './workloads';

const REPEATED_FAILURES = 3;

export const livePodsOf = (workload: Resource, { graph }: Context): Resource[] =>
  podsOf(workload, graph).filter((pod) => !isFinished(pod));

export const lacksPods = (workload: Resource, context: Context): boolean =>
  livePodsOf(workload, context).length < (wantedPods(workload) ?? 0);

/** A Deployment's pods are created, or refused, through its ReplicaSets. */
export function wordsOfWorkload(workload: Resource, context: Context): Pick<Wait, 'message' | 'evidence'> {
  const speakers = [workload, ...replicaSetsOf(workload, context.graph)];
  const complaint = speakers.map((speaker) => complaintOf(speaker, context)).find(Boolean);
  const ready = workload.at('status.readyReplicas').or(workload.at('status.numberReady'));
  return { message: complaint?.message, evidence: [complaint?.proof, ready, workload.at('spec.replicas')] };
}

/** The last of the replacements that kubelets keep rejecting or evicting. Old failed pods lie about in any cluster. */
export function failedReplacement(workload: Resource, context: Context): Resource[] {
  if (workload.isCollected && !isShortOfPods(workload)) return [];
  const age = (pod: Resource): number => ageOf(pod, context) ?? 0;
  const failed = podsOf(workload, context.graph)
    .filter((pod) => phaseOf(pod) === 'Failed' && age(pod) < DAY)
    .sort((a, b) => age(a) - age(b));
  const isToBlame =
    !wordsOfWorkload(workload, context).message &&
    (lacksPods(workload, context) || failed.length >= REPEATED_FAILURES);
  return isToBlame ? failed.slice(0, 1) : [];
}

/** Nothing unless it has fewer pods than it asks for or, where the input has no count, it complains. */
export function waitOnMissingPods(workload: Resource, context: Context): Wait[] {
  const words = wordsOfWorkload(workload, context);
  const isCounted = wantedPods(workload) !== undefined;
  const isShort = isCounted ? isShortOfPods(workload) && lacksPods(workload, context) : words.message;
  const why = isCounted
    ? `${workload.title} has ${readyPods(workload)} of ${counted(wantedPods(workload) ?? 0, 'pod')} ready, and creates no more.`
    : `${workload.title} reports an error.`;
  return isShort ? [{ on: workload, until: 'ready', why, ...words }] : [];
}
