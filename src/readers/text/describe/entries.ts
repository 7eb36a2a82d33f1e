import { startsWithStamp } from '../../logs/line';
import type { Place } from '../../types';
import { endsOutput } from '../block';
import { indentOf, isGap, type Line, nextFilled, placeOf } from '../lines';
import { headerOn } from '../tables/header';

/** One 'Key:  value' of a description. */
export interface Entry {
  key: string;
  value: string;
  indent: number;
  line: Line;
  /** The lines under it that have no key of their own: further labels, a table, the rest of a message. */
  more: Line[];
  isAfterGap: boolean;
}

const KEY = /^(\s*)([^\s:](?:[^\s:]| (?! )){0,90}|f:\S+|[kv]:\S+):(\s+|$)/;
const TITLE = /^[A-Z][\w-]*(?: [\w-]+){0,4}$/;
const NOT_A_FIELD =
  /^(?:Error|ERROR|Warning|WARNING|Note|NOTE|EDIT|Edit|Update|Output|Logs?|Events|Last (?:Transition|Update) Time)$/;
/** Rows and labels that lost their indentation. */
const UNINDENTED = /^[\w./-]+=\S*$|^\w+\s+(?:True|False|Unknown|Status)\b|^-{4}[\s-]*$|^[\w.-]+\/[\w.-]+:/;
/** grep keeps an event without the heading above it. */
const EVENT_ROW = /^\s*(?:Warning|Normal) {2,}[A-Z]\w+ {2,}\S/;
const AFTER_MESSAGE = /^(?:Reason|Status|Type|Severity|Observed Generation|Exit Code):/;
/** A container's termination message can be the last 80 lines of its log. */
const LONGEST_MESSAGE = 100;

export const placeOfEntry = ({ line, more }: Entry): Place => placeOf(line, more.at(-1));

export const wholeText = ({ value, more }: Entry): string =>
  [value, ...more.map(({ text }) => text.trim())].join('\n').trim();

/** A message's own line breaks are printed as they are, so its end shows only by the field that follows it. */
function endOfMessage(lines: Line[], start: number, indent: number): number {
  for (let index = start; index < start + LONGEST_MESSAGE; index++) {
    const line = lines[index];
    if (!line || endsOutput(line) || isGap(line.text)) break;
    if (indent > 0 && indentOf(line.text) === indent && KEY.test(line.text)) {
      return AFTER_MESSAGE.test(line.text.trimStart()) ? index : start;
    }
  }
  return start;
}

/** The entries of one described object, up to its events. */
export function entriesFrom(lines: Line[], start: number): { entries: Entry[]; end: number } {
  const entries: Entry[] = [];
  let margin = indentOf(lines[start]?.text ?? '');
  let [end, valueColumn, isAfterGap] = [start, Infinity, false];
  for (let index = start, line = lines[start]; line; line = lines[(index = nextFilled(lines, index + 1))]) {
    if (!line.text || endsOutput(line) || headerOn(line.text) || startsWithStamp(line.text)) break;
    if (EVENT_ROW.test(line.text)) break;
    if (isGap(line.text)) {
      isAfterGap = true;
      continue;
    }
    const indent = indentOf(line.text);
    const [whole = '', , key] = KEY.exec(line.text) ?? [];
    const last = entries.at(-1);
    const isField = key !== undefined && (indent < valueColumn || isAfterGap);
    if (last && indent <= margin) {
      const isNamedPart =
        line.text.endsWith(':') && /^\s*(?:Container ID|Image|Type):/.test(lines[index + 1]?.text ?? '');
      const isOwn = isField && (TITLE.test(key) || isNamedPart) && (indent > 0 || !NOT_A_FIELD.test(key));
      if (
        key === 'Events' ||
        (key === 'Name' && indent === indentOf(entries[0]?.line.text ?? '') && entries[0]?.key === 'Name')
      )
        break;
      if (!isOwn && !(isField && indent > 0) && !UNINDENTED.test(line.text.trimStart())) break;
      margin = indent;
      if (!isOwn && indent === 0) {
        last.more.push(line);
        end = index + 1;
        continue;
      }
    }
    if (isField) {
      const entry: Entry = { key, value: line.text.slice(whole.length), indent, line, more: [], isAfterGap };
      entries.push(entry);
      valueColumn = entry.value ? Math.max(whole.length, indent + 3) : Infinity;
      if (key === 'Annotations' || key === 'Labels') valueColumn = indent + 1;
      if (key === 'Message') {
        entry.more = lines.slice(index + 1, endOfMessage(lines, index + 1, indent));
        index += entry.more.length;
      }
    } else last?.more.push(line);
    [end, isAfterGap] = [index + 1, false];
  }
  return { entries, end };
}
