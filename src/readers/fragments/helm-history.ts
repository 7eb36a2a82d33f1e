import { itemPaths, textAt, valueAt } from '../../model/json';
import { HelmRevision } from '../../model/records';
import { typeFields } from '../kind-names';
import { isoTimeOf } from '../text/draft';
import { helmRevisionName } from '../text/tables/records';
import type { ReadObject } from '../types';

/** troubleshoot.sh's helm collector writes one release, or a list of them. The values that it can hold are left behind. */
export function helmRevisionsIn({ value, locate, line }: ReadObject): ReadObject[] {
  return [[], ...itemPaths(value, ['items'])].flatMap((entry) =>
    itemPaths(value, [...entry, 'releaseHistory']).map((path): ReadObject => {
      const release = textAt(value, ...entry, 'releaseName');
      const revision = Number(valueAt(value, [...path, 'revision']));
      const place = locate?.([...path, 'status']);
      return {
        value: {
          ...typeFields(HelmRevision),
          metadata: {
            name: helmRevisionName(release, revision),
            namespace: textAt(value, ...entry, 'namespace'),
          },
          release,
          revision,
          updated: isoTimeOf(textAt(value, ...path, 'date')),
          status: { state: textAt(value, ...path, 'status') },
        },
        detail: 'partial',
        line: place?.line ?? line,
        endLine: place?.line ?? line,
        locate: () => place,
      };
    }),
  );
}
