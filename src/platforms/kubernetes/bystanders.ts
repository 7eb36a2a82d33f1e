import type { Context } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import type { Resource } from '../../graph/resource';
import { DAY } from '../../model/duration';
import { Node, Pod } from '../../model/kinds';
import { uniqueBy } from '../../model/multimap';
import { ageOf, troubleOf } from './pods';

const PLATFORM_NAMESPACE =
  /^(?:kube|openshift|cattle|fleet)-|^(?:harvester|longhorn|calico)-system$|^system-upgrade$/;
const UNTOUCHED_AFTER = 2 * DAY;
const STEP_FINISHED = /^node\/\S+ (?:drained|uncordoned)$|\] SUCCESS! /;

export const isOfPlatform = ({ namespace = '' }: Resource): boolean => PLATFORM_NAMESPACE.test(namespace);

/** Whoever shows the broken pods of several applications has looked around, and has singled out none. */
const showsSeveralApplications = once((context) => {
  const broken = context.graph
    .all(Pod)
    .filter((pod) => pod.namespace && !isOfPlatform(pod) && troubleOf(pod, context));
  return uniqueBy(broken, ({ namespace }) => namespace).length > 1;
});

const showsFinishedStep = once(({ graph, tail }) =>
  graph.input.logs.some((log) => log.isLoose && tail(log).some(({ text }) => STEP_FINISHED.test(text))),
);

const upgradedNamespaces = once(({ graph }) =>
  graph.input.logs.flatMap(
    ({ command = '' }) => /\bhelm upgrade .*(?:-n|--namespace)[ =]([\w-]+)/.exec(command)?.[1] ?? [],
  ),
);

/** An application's pod that a paste shows by the way. */
export function isBystander(pod: Resource, context: Context): boolean {
  if (!context.isFragments || !pod.namespace || isOfPlatform(pod)) return false;
  const upgraded = upgradedNamespaces(context);
  if (upgraded.length > 0) return !upgraded.includes(pod.namespace);
  // An upgrade of nodes replaces the pods that it touches.
  const isUntouched = context.graph.all(Node).length > 0 && (ageOf(pod, context) ?? 0) > UNTOUCHED_AFTER;
  return isUntouched || showsFinishedStep(context) || showsSeveralApplications(context);
}
