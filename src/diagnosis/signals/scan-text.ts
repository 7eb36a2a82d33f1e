import { decode } from '../../model/encodings';
import { rejoined } from '../../readers/logs/wrapped';
import { excerptAround } from '../excerpt';
import type { LiteralMatcher } from './literal-matcher';
import { LogScanner } from './log-scanner';
import type { Mark, Run } from './runs';

export function scanWhole(matcher: LiteralMatcher, bytes: Uint8Array, firstLine: number): Run[] {
  const scanner = new LogScanner(matcher);
  scanner.write(bytes, firstLine);
  return scanner.end();
}

/** Finds signals in wrapped lines and across no-break spaces too, and cites those as the paste has them. */
export function scanPasted(matcher: LiteralMatcher, bytes: Uint8Array, firstLine: number): Run[] {
  const lines = decode(bytes).split('\n');
  const whole = rejoined(lines.map((line) => line.replaceAll('\u00a0', ' ')));
  if (whole.every((line, index) => line === lines[index])) return scanWhole(matcher, bytes, firstLine);

  const asPasted = (mark: Mark): Mark => {
    const start = mark.line - firstLine;
    let end = start + 1;
    while (whole[end] === '' && lines[end] !== '') end++;
    if (whole[start] === lines[start]) return mark;
    const parts = lines.slice(start, end).map((part) => part.replace(/\r$/, ''));
    const excerpt = excerptAround(parts.join('\n'), mark.column ?? 0);
    return { line: mark.line, endLine: mark.line + parts.length - 1, text: mark.text, excerpt };
  };
  const runs = scanWhole(matcher, new TextEncoder().encode(whole.join('\n')), firstLine);
  return runs.map((run) => ({ ...run, last: run.last && asPasted(run.last) }));
}
