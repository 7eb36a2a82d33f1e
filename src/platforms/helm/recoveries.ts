import { isSaidLater, type Recovery } from '../../diagnosis/recovery';
import { HelmRevision } from '../../model/records';
import { historiesOf } from './revisions';
import { releaseInCommand } from './signals';

export const recoveries: Recovery[] = [
  {
    from: /^.*\bhelm\S* .*upgrade |upgrade failed/i,
    isShown: (hit, context) =>
      isSaidLater(hit, context, /Release "(\S+)" has been upgraded/, releaseInCommand(hit.log?.command).name),
  },
  {
    // The history keeps every old error. A rollback leaves the upgrade still to be done.
    from: HelmRevision,
    isShown: ({ resource }, { graph }) =>
      [...historiesOf(graph).values()].some(
        ([newest, ...older]) =>
          newest?.state === 'deployed' &&
          !newest.details().description?.startsWith('Rollback') &&
          older.some(({ source }) => source === resource),
      ),
  },
];
