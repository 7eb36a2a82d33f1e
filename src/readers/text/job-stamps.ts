import type { Line } from './lines';
import { commandOn } from './prompt';
import { headerOn } from './tables/header';

/** The kubelet's own stamps have nine decimals. */
const STAMP = /^\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:\.\d{1,7})?Z?\]?(?: |$)(?:\+ (?=[a-z]))?/;
const OPENING_LINES = 4;

const opensOutput = ({ text }: Line): boolean =>
  /^(?:apiVersion: |status:$|Name: {2})/.test(text) || Boolean(headerOn(text) ?? commandOn(text));

/**
 * A CI job puts the time before every line. So does a container's log, where a table is only what a script once
 * printed, so the times are dropped only from text that opens with a command or its output.
 */
export function withoutJobStamps(lines: Line[]): Line[] {
  if (!lines.every(({ text }) => text === '' || STAMP.test(text))) return lines;
  const bare = (line: Line): Line => ({ ...line, text: line.text.replace(STAMP, '') });
  return lines.slice(0, OPENING_LINES).map(bare).some(opensOutput) ? lines.map(bare) : lines;
}
