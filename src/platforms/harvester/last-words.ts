import type { Context, LogLine } from '../../diagnosis/context';
import type { Hit } from '../../diagnosis/signals/signal';
import type { Resource } from '../../graph/resource';
import { fatalLineOf } from '../kubernetes/last-words';
import { endingError, isSpoken } from '../suc/endings';
import { podsOf } from '../suc/jobs';
import { asUpgradeJob } from './jobs';
import { releaseNamed, scriptRuns } from './signals';

const ONLY_A_CONSEQUENCE =
  /upgrade_node\.sh|failed with return code|\/tmp\/skip-retry|Clean up tmp files|Try to (?:remove|unmount)|^removed '|^Error: no matches found/;

/** The error, else the last thing, that a script printed before `end` or the end of its log. */
export function lastWordsOf(work: Resource, context: Context, end?: Hit): LogLine | undefined {
  const [pod] = podsOf(context.graph, work);
  const log =
    end?.log ??
    (pod && context.graph.logsOf(pod).find(({ isPrevious }) => !isPrevious)) ??
    pastedFailure(context)?.log;
  const lines = (log ? context.tail(log) : []).filter(
    (each) =>
      each.line <= (end?.lines?.last ?? Infinity) && isSpoken(each) && !ONLY_A_CONSEQUENCE.test(each.text),
  );
  return fatalLineOf(lines) ?? lines.at(-1);
}

/** The command that the shell traced just before it printed this line. */
export const commandBefore = ({ log, line }: LogLine, context: Context): LogLine | undefined =>
  context.tail(log).findLast((each) => each.line < line && each.line >= line - 3 && /^\++ /.test(each.text));

/** The error that a pasted log of an upgrade job ends in. */
export function pastedFailure(context: Context): LogLine | undefined {
  const error = endingError(context, (pod) => asUpgradeJob(pod) !== undefined, scriptRuns);
  const steps = error ? context.signals.inLog(error.log, releaseNamed) : [];
  // The release is printed once the repository has answered.
  return steps.some(({ lines }) => (lines?.last ?? 0) > (error?.line ?? 0)) ? undefined : error;
}
