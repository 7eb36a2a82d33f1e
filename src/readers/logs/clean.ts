/* eslint-disable no-control-regex -- terminal escapes are what this file removes */
import { unframed } from './frame';

/** Colours, cursor moves and window titles; also as `cat -v`, syslog and GitHub show a colour's escape byte. */
const TERMINAL_CODE =
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)|\x1b[()][0-9A-B]|\x1b[=>]|(?:\^\[|#033|\\u001b|\\x1b|\\033|[\ufffd\u241b\u2190])\[[\d;]{0,20}[mK]/g;

/** Slack turns anything like a host name into `<http://x|x>`, and a bare address into `<http://x>`. */
const CHAT_LINK =
  /<(?:https?:\/\/|mailto:)[^\s<>|]{1,500}\|([^<>\n]{1,500})>|<(https?:\/\/[^\s<>|]{1,500})>/g;

/** Ticket systems do the same in Markdown, `[x](http://x)`, and Jira in its own markup, `[x|http://x]`. */
const TICKET_LINK =
  /\[([^\s[\]]{1,500})\]\((?:https?:\/\/|mailto:)[^\s()]{1,500}\)|\[([^\s[\]|]{1,500})\|(?:https?:\/\/|mailto:)[^\s[\]]{1,500}\]/g;

const ENTITY = /&(?:lt|gt|amp|quot|nbsp|#34|#39|#x27);/g;

/** What word processors and web pages put in place of plain characters. */
const TYPOGRAPHY = /[\u00a0\u2007\u202f\u2018\u2019\u201c\u201d\u200b\ufeff]/g;

const PLAIN: Partial<Record<string, string>> = {
  '&lt;': '<',
  '&gt;': '>',
  '&amp;': '&',
  '&quot;': '"',
  '&#34;': '"',
  '&#39;': "'",
  '&#x27;': "'",
  '\u2018': "'",
  '\u2019': "'",
  '\u201c': '"',
  '\u201d': '"',
  '\u200b': '',
  '\ufeff': '',
};

const DECORATED = /[\x1b\r\u00a0-\uffff]|[<(|](?:http|mailto)|&[#a-z]|\[[\d;]{0,20}[mK]/;

export const withoutColours = (raw: string): string => raw.replace(TERMINAL_CODE, '');

/** Undoes what a terminal, a chat or a web page did to a line. Escapes stay, so JSON is still JSON. */
export function undecorate(raw: string): string {
  if (!DECORATED.test(raw)) return raw;
  return unframed(withoutColours(raw))
    .replaceAll('\r', '')
    .replace(CHAT_LINK, (_, label?: string, address?: string) => label ?? address ?? '')
    .replace(TICKET_LINK, '$1$2')
    .replace(ENTITY, (entity) => PLAIN[entity] ?? ' ')
    .replace(TYPOGRAPHY, (character) => PLAIN[character] ?? ' ');
}

// The optional tail keeps a long run of backslashes from being tried again at each of them.
const ESCAPE = /\\+(["'nrt]|u00[2-7][0-9a-fA-F])?/g;

function unescaped(whole: string, escape: string | undefined): string {
  if (!escape) return whole;
  if (escape.length > 1) return String.fromCharCode(parseInt(escape.slice(1), 16));
  return 'nrt'.includes(escape) ? ' ' : escape;
}

/** A line as its program meant it. Escaped line breaks become spaces, so that it stays one line. */
export function cleanLine(raw: string): string {
  const line = undecorate(raw);
  return line.includes('\\') ? line.replace(ESCAPE, unescaped) : line;
}
