import { SPACED_HEADERS } from './cells';

export interface Header {
  names: string[];
  /** Where each column starts, unless the spacing has collapsed. */
  offsets?: number[];
}

const FIRST_COLUMN =
  /^\s*(?:\|\s*)?(?:NAME|NAMESPACE|LAST ?SEEN|FIRST ?SEEN|REVISION|ENDPOINT|ID|TYPE|Type|FirstSeen)[\s|]/;
/** `describe` has its own spelling for the header of its events. */
const DESCRIBED_EVENTS = /^\s*(?:Type\s+Reason\s+Age\s+From|FirstSeen\s+LastSeen\s.*)\s+Message$/;

/** The cells of a row drawn with bars, as etcdctl and Markdown do. */
export const boxedCells = (text: string): string[] | undefined =>
  text.startsWith('|')
    ? text
        .replace(/^\||\|$/g, '')
        .split('|')
        .map((cell) => cell.trim())
    : undefined;

const MOST_COLUMNS = 100;

export function headerOn(line: string): Header | undefined {
  // k9s marks the column that it sorts by.
  const header = columnsOn(line.replace(/[\u2191\u2193]/, ' '));
  return header && header.names.length <= MOST_COLUMNS ? header : undefined;
}

function columnsOn(line: string): Header | undefined {
  if (!FIRST_COLUMN.test(line) || (/[a-z:=]/.test(line) && !DESCRIBED_EVENTS.test(line))) return undefined;
  const text = line.trimStart().toUpperCase();
  const names =
    boxedCells(text) ?? (text.includes('\t') ? text.split(/\t+/).map((name) => name.trim()) : undefined);
  if (names) return { names };
  const words = [...text.matchAll(SPACED_HEADERS)];
  const columns = [...text.matchAll(/\S+(?: \S+)*/g)];
  // A few headers of unknown kinds have a space too, but where most do, the spacing is lost.
  const isPacked = columns.some(([name]) => /^PF | PF$|READY STATUS|RESTARTS /.test(name));
  if (isPacked || columns.length * 2 <= words.length) return { names: words.map(([name]) => name) };
  return { names: columns.map(([name]) => name), offsets: columns.map(({ index }) => index) };
}
