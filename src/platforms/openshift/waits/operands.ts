import type { Context } from '../../../diagnosis/context';
import { gistOf } from '../../../diagnosis/gist';
import type { Wait } from '../../../diagnosis/wait';
import { eventsOf } from '../../../graph/events';
import type { Resource } from '../../../graph/resource';
import { HOUR } from '../../../model/duration';
import { DaemonSet, Deployment, Pod, StatefulSet } from '../../../model/kinds';
import { groupBy } from '../../../model/multimap';
import { CLIENT_NOISE } from '../pasted';
import { ailingPodsIn, isAiling, reportsMissingPods, namespacesOf, podWait } from './workloads';

// What an operator may be waiting for when its message names nothing.

const REPEATS = 3;
const RECENT_MINUTES = 15;

/** By name, since several operators share a namespace and a table may show none. */
export function isPodOf(operator: Resource, pod = '', namespace = 'openshift-'): boolean {
  const name = `${operator.name.replace(/^openshift-/, '')}-operator-`;
  return (
    namespace.startsWith('openshift-') &&
    pod.replace(/^(?:cluster|openshift)-/, '').startsWith(name.replace(/^cluster-/, ''))
  );
}

const ownPods = (operator: Resource, { graph }: Context): Resource[] =>
  graph.all(Pod).filter(({ name, namespace }) => isPodOf(operator, name, namespace));

export const ailingPodsOf = (operator: Resource, context: Context): Resource[] => [
  ...new Set([
    ...ownPods(operator, context).filter((pod) => isAiling(pod, context)),
    ...ailingPodsIn(namespacesOf(operator), context),
  ]),
];

/** A pod that the API server refuses to create is in no list of pods. */
export function refusedWorkloadWaits(operator: Resource, { graph }: Context): Wait[] {
  return namespacesOf(operator)
    .flatMap((namespace) =>
      [Deployment, DaemonSet, StatefulSet].flatMap((kind) => graph.all(kind, namespace)),
    )
    .flatMap((on) => {
      const failure = on.condition('ReplicaFailure');
      const refusal = failure?.isTrue
        ? failure
        : reportsMissingPods(on) &&
          eventsOf(graph, on).find(({ reason, age = 0 }) => reason === 'FailedCreate' && age < HOUR);
      return refusal
        ? [{ on, until: 'ready', why: `${on.title} cannot create its pods.`, evidence: [refusal] }]
        : [];
    });
}

/** The newest failed pod of a job, such as the image pruner. */
export const failedJobWaits = (operator: Resource, context: Context): Wait[] =>
  namespacesOf(operator)
    .flatMap((namespace) => context.graph.all(Pod, namespace))
    .filter((pod) => pod.at('status.phase').text === 'Failed' && pod.at('status.reason').text !== 'Evicted')
    .toSorted(
      (a, b) =>
        (b.at('metadata.creationTimestamp').time ?? 0) - (a.at('metadata.creationTimestamp').time ?? 0),
    )
    .slice(0, 1)
    .map((pod) => ({ ...podWait(pod, context), isGuess: true }));

/** An operator that is behind and reports nothing may be repeating one error in its log. Healthy ones log errors too. */
export function ownLogWaits(operator: Resource, context: Context): Wait[] {
  return ownPods(operator, context).flatMap((on) => {
    const errors = context.graph
      .logsOf(on)
      .flatMap((log) => context.tail(log))
      .filter(
        ({ level, text, time }) =>
          level === 'error' && !CLIENT_NOISE.test(text) && !context.hasLasted(time, RECENT_MINUTES),
      );
    const repeated = [...groupBy(errors, ({ text }) => text.replace(/\d+/g, '')).values()]
      .findLast(({ length }) => length >= REPEATS)
      ?.at(-1);
    if (!repeated) return [];
    const why = `The ${operator.name} operator has not finished updating, and keeps logging: ${gistOf(repeated.text)}.`;
    return [
      {
        on,
        until: 'exit',
        why,
        message: repeated.text,
        evidence: [repeated],
        isGuess: true,
        isLastResort: true,
      },
    ];
  });
}
