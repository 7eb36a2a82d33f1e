import { undecorate } from '../logs/clean';
import { SEAM } from '../logs/frame';
import type { Place } from '../types';

/** A line as its program printed it, without what terminals, chats and mail added. */
export interface Line {
  text: string;
  /** In the file, from 1. Lines that were run together share it. */
  number: number;
  /** Where it starts, from 1, if it was cut out of a longer line. */
  column?: number;
  /** The edge of a Markdown or Jira code block. Its text is empty. */
  isFence?: boolean;
  /** It began with the border of a box or the trunk of a tree. */
  hasBorder?: boolean;
}

const FENCE =
  /```+(?:[a-z-]{1,16}$)?|^~~~+[a-z]*$|\{(?:code|noformat|quote)(?::[^}]{0,60})?\}|<\/?(?:pre|code|details)>/;
const MARKED = /^>|`|^~~~|\{(?:code|nof|quote)|<\/?(?:pre|code|details)>/;

/** Harvester's pre-check diffs a bundle's summary against a healthy one. In other diffs, the left side may be the past. */
const LIVE_SIDE = /^<\s*nonReadyResources:/;

function add(lines: Line[], raw: string, number: number, column?: number): void {
  const text = undecorate(raw).trimEnd();
  if (!MARKED.test(text)) {
    lines.push({ text, number, column, ...(raw.startsWith('\u2502') && { hasBorder: true }) });
    return;
  }
  const parts = text.replace(/^(?:> ?)+/, '').split(FENCE);
  for (const [index, part] of parts.entries()) {
    if (index > 0) lines.push({ text: '', number, isFence: true });
    if (part.trim() || parts.length === 1)
      lines.push({ text: part.trimEnd().replace(/^`([^`]+)`$/, '$1'), number, column });
  }
}

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  const raws = text.split('\n');
  if (raws.at(-1) === '') raws.pop();
  let isInDiff = false;
  for (const [index, padded] of raws.entries()) {
    isInDiff = padded.startsWith('<') && (isInDiff || LIVE_SIDE.test(padded));
    // A carriage return alone starts a line on a screen, but not in the file. So does the seam of a box.
    const raw = (isInDiff ? padded.replace(/^< ?/, '') : padded)
      .trimEnd()
      .replace(SEAM, (seam) => `${'\r'.repeat(seam.length - 1)}\u2502`);
    if (!raw.includes('\r')) add(lines, raw, index + 1);
    else for (const part of raw.matchAll(/[^\r]+/g)) add(lines, part[0], index + 1, part.index + 1);
  }
  return lines;
}

export const indentOf = (text: string): number => text.length - text.trimStart().length;

const GAP =
  /^(?:#|\/\/|-)? ?(?:[[(<]? ?(?:\.{2,}|\u2026+|(?:\. ){2,}\.) ?[\])>]?,?|[[(<.\u2026 -]{1,8}(?:\w+ ){0,2}(?:snip(?:ped)?|omitted|truncated|trimmed|skipped|redacted|cut)(?: \w+){0,2}[\])>.\u2026 -]{0,8})$/i;

/** What people type where they left something out: '...', '[..]', '<snip>'. Also grep's '--'. */
export const isGap = (text: string): boolean =>
  text === '--' || (text.length < 120 && GAP.test(text.trimStart()));

export function placeOf(first: Line, last: Line = first): Place {
  return { line: first.number, endLine: last.number, ...(first.column ? { column: first.column } : {}) };
}

/** A part of a line, from `start`, as a line of its own. */
export const partOf = (line: Line, start: number, end?: number): Line => ({
  text: line.text.slice(start, end).trimEnd(),
  number: line.number,
  column: (line.column ?? 1) + start,
});

/** The index of the first line from `start` on that has text, looking past a few blank ones only. */
export function nextFilled(lines: Line[], start: number): number {
  let index = start;
  while (index < start + 3 && lines[index]?.text === '' && !lines[index]?.isFence) index++;
  return index;
}
