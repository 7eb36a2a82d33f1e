import { once } from '../../diagnosis/once';
import type { Resource } from '../../graph/resource';
import { Event } from '../../model/kinds';
import { filterWords } from '../../model/literal';
import type { Ref } from '../../model/ref';
import { type Cluster, roleOf } from './cluster';
import { compareNames } from './sorting';

interface ObjectMatch {
  ref: Ref;
  isCollected: boolean;
}

const entriesOf = once(({ context }: Cluster) =>
  context.graph
    .everything()
    .filter((resource) => resource.isNamed && !resource.is(Event))
    .map((resource) => ({ resource, text: `${resource.kind}/${resource.qualifiedName}`.toLowerCase() })),
);

/** Lower is better. */
function rankOf(cluster: Cluster, resource: Resource, words: string[]): number {
  const name = resource.name.toLowerCase();
  const fit = (word: string): number => {
    if (name === word || resource.kind.toLowerCase() === word) return 0;
    if (name.startsWith(word)) return 1;
    return name.includes(word) ? 2 : 3;
  };
  const standing = roleOf(cluster, resource) ? 0 : 1 + Number(!resource.isCollected);
  return words.reduce((sum, word) => sum + fit(word), 0) * 3 + standing;
}

/** Objects whose kind, namespace and name hold every word. With no words, those that the diagnosis names. */
export function findObjects(cluster: Cluster, text: string, limit: number): ObjectMatch[] {
  const words = filterWords(text.replaceAll('/', ' '));
  return entriesOf(cluster)
    .filter((entry) =>
      words.length ? words.every((word) => entry.text.includes(word)) : roleOf(cluster, entry.resource),
    )
    .map(({ resource }) => ({ resource, rank: rankOf(cluster, resource, words) }))
    .sort((a, b) => a.rank - b.rank || a.resource.name.length - b.resource.name.length)
    .slice(0, limit)
    .sort((a, b) => a.rank - b.rank || compareNames(a.resource.name, b.resource.name))
    .map(({ resource: { ref, isCollected } }) => ({ ref, isCollected }));
}
