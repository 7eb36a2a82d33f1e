import type { Context } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import { Resource } from '../../graph/resource';
import { type Ref, refKey } from '../../model/ref';
import { type ClusterReport, culpritsOf } from '../../model/report';
import type { Analysis } from '../analysis';

/** One cluster of an analysis, as queries see it. Adding files makes a new one, which forgets what was worked out. */
export interface Cluster {
  analysis: Analysis;
  context: Context;
  report: ClusterReport;
}

/** Keeps the answer to the latest question, so that paging through it does not filter and sort again. */
export function lastAnswer<Question, Answer>(
  answer: (cluster: Cluster, question: Question) => Answer,
): (cluster: Cluster, question: Question) => Answer {
  const slotOf = once<{ last?: { key: string; answer: Answer } }, Cluster>(() => ({}));
  return (cluster, question) => {
    const slot = slotOf(cluster);
    const key = JSON.stringify(question);
    if (slot.last?.key !== key) slot.last = { key, answer: answer(cluster, question) };
    return slot.last.answer;
  };
}

/** A copy with the given value, outside the graph. */
export function withValue(resource: Resource, value: Record<string, unknown>): Resource {
  const copy = new Resource(resource.ref);
  const [best] = resource.sightings;
  if (best) {
    const detail = best.object.detail === 'partial' ? 'partial' : 'whole';
    copy.see({ ...best, object: { ...best.object, value, detail } });
  }
  return copy;
}

/** With all its fields. An outline is parsed now and not kept, and stays an outline if that fails. */
export async function inFull({ analysis }: Cluster, resource: Resource): Promise<Resource> {
  if (resource.sightings[0]?.object.detail !== 'outline') return resource;
  return analysis.whole(resource).then(
    (value) => withValue(resource, value),
    () => resource,
  );
}

/** What the diagnosis makes of an object. */
export type Role = 'cause' | 'waiting' | 'observed';

const rolesOf = once(({ report }: Cluster) => {
  const as = (role: Role, refs: Ref[]): [string, Role][] => refs.map((ref) => [refKey(ref), role]);
  return new Map([
    ...as('observed', report.observations.flatMap(culpritsOf)),
    ...as(
      'waiting',
      report.causes.flatMap(({ chain }) => chain.map(({ subject }) => subject)),
    ),
    ...as('cause', report.causes.flatMap(culpritsOf)),
  ]);
});

export const roleOf = (cluster: Cluster, { key }: Resource): Role | undefined => rolesOf(cluster).get(key);
