import { startsWithStamp } from '../../logs/line';
import type { Reading, ReadObject } from '../../types';
import { type BlockReader, endsOutput } from '../block';
import { indentOf, isGap, type Line } from '../lines';
import { headerOn } from '../tables/header';
import { documentBlock } from './document-block';
import { scrapeConditions } from './loose-conditions';
import { parseStretch } from './parse-stretch';

const KEY = /^\s*(?:- +)?["']?([a-z][\w./-]*)["']?:(?: |$)/;
/** Programs start messages with these words. */
const MESSAGE_PREFIX =
  /^\s*(?:error|warning|info|panic|fatal|note|hint|ok|changed|skipping|failed|https?|[\w-]+\.(?:go|sh)): /;
const TELLING_KEY =
  /^\s*(?:- +)?(?:apiVersion|metadata|spec|status|conditions|last(?:Transition|Update|Probe)Time|annotations|labels|finalizers|nodeStatuses|history|containerStatuses|rkeConfig|desiredUpdate|deletionTimestamp|disruptionsAllowed|message|reason|extension|lastSyncError|robustness|nonReadyResources|[\w-]+(?:\.[\w-]+)+\/[\w.-]+):(?: |$)/;
const STATUS_FIELD = /^\s*(?:- last\w+Time|conditions|containerStatuses|history|nodeStatuses|phase):/;
const MOST_LINES_DROPPED = 3;
/** Salvage parses a piece several times over, and a failed parse is costly. */
const LONGEST_SALVAGED = 5000;
/** No paste has more, so what follows is left as text. */
const MOST_BROKEN = 500;

const isKeyLine = (text: string): boolean => KEY.test(text) && !MESSAGE_PREFIX.test(text);
const isComment = (text: string): boolean => /^\s*(?:#|---$)/.test(text);

function endOfYaml(lines: Line[], start: number): number {
  let margin = indentOf(lines[start]?.text ?? '');
  let [end, isOpen] = [start + 1, false];
  for (let index = start, line = lines[start]; line && !line.isFence; line = lines[++index]) {
    const { text } = line;
    const indent = indentOf(text);
    if (text === '' || isGap(text)) continue;
    if (indent <= margin && endsOutput(line)) break;
    if (isComment(text)) continue;
    if (indent <= margin) {
      const isItem: boolean = (isOpen || (indent > 0 && indent < margin)) && /^\s*-(?: |$)/.test(text);
      if (!isKeyLine(text) && !isItem) break;
      isOpen = isItem || text.endsWith(':');
      margin = indent;
    } else if (margin === 0 && lines[index - 1]?.text === '' && (startsWithStamp(text) || headerOn(text)))
      break;
    end = index + 1;
  }
  return end;
}

/** Copying from a rendered page drops the indentation, and what is left may still parse, as nonsense. */
const isFlattened = (lines: Line[]): boolean =>
  lines.some(({ text }, index) => {
    const next = lines[index + 1]?.text ?? '';
    return (
      /^(?:metadata:|- last\w+Time: .*)$/.test(text) &&
      /^(?:name|annotations|creationTimestamp|labels|message|reason|status): ?(?!$)|^annotations:/.test(next)
    );
  });

/** Cuts where the text cannot go on as one document: left of where it began, or after a gap that hid `status:`. */
function piecesOf(lines: Line[], cutsAtEveryGap: boolean): Line[][] {
  const pieces: Line[][] = [];
  let [margin, isList, isAfterGap, isInStatus] = [Infinity, false, false, false];
  for (const line of lines) {
    const { text } = line;
    if (text === '' || isGap(text) || isComment(text)) isAfterGap ||= isGap(text);
    else {
      const [indent, isItem] = [indentOf(text), /^\s*- /.test(text)];
      const hidesParent =
        isAfterGap && (cutsAtEveryGap || (!isInStatus && indent >= margin && STATUS_FIELD.test(text)));
      if (indent < margin || (indent === margin && isList && !isItem) || hidesParent) {
        pieces.push([]);
        [margin, isList, isInStatus] = [indent, isItem, false];
      }
      isInStatus ||= /^\s*(?:status|conditions):$/.test(text);
      isAfterGap = false;
    }
    pieces.at(-1)?.push(line);
  }
  return pieces;
}

function parsePiece(piece: Line[], mostDropped: number): Reading | undefined {
  const margin = indentOf(piece[0]?.text ?? '');
  const lines = piece.map(({ text, number, column = 1 }) => ({
    text: isGap(text) ? '' : text.slice(Math.min(margin, indentOf(text))),
    number,
    column: column + margin,
  }));
  const filled = lines.findLastIndex(({ text }) => text !== '') + 1;
  for (let length = filled; length > 0 && length >= filled - mostDropped; length--) {
    const kept = lines.slice(0, length);
    const reading = parseStretch(kept.map(({ text }) => text).join('\n'), kept);
    if (reading) return reading;
  }
  return undefined;
}

/** A paste that ends inside a quoted value lacks only the closing quote. */
function withQuoteClosed(piece: Line[]): Reading | undefined {
  const last = piece.findLastIndex(({ text }) => text !== '' && !isGap(text));
  const quote = piece.map(({ text }) => /^[\s-]*[\w./-]+: (['"])/.exec(text)?.[1]).findLast(Boolean);
  const closed = piece.map((line, index) =>
    index === last ? { ...line, text: `${line.text}${quote}` } : line,
  );
  const reading = quote ? parsePiece(closed, 0) : undefined;
  return reading?.problems.length === 0 ? reading : undefined;
}

/** What can be had from a piece that does not parse. */
const salvaged = (piece: Line[]): ReadObject[] =>
  piecesOf(piece, true).flatMap((part) => {
    const conditions = scrapeConditions(part);
    const parsed = withQuoteClosed(part) ?? parsePiece(part, conditions.length > 0 ? 1 : MOST_LINES_DROPPED);
    return parsed?.objects ?? conditions;
  });

export const readYaml: BlockReader = (scene, start) => {
  const { lines, hint, brokenPieces = 0 } = scene;
  if (brokenPieces > MOST_BROKEN || !isKeyLine(lines[start]?.text ?? '')) return undefined;
  const end = endOfYaml(lines, start);
  const stretch = lines.slice(start, end);
  const isAnswer =
    scene.isFresh && hint.kinds.length > 0 && (hint.output === 'yaml' || Boolean(hint.subPath));
  const isTelling =
    stretch.length > 1 && stretch.some(({ text }) => TELLING_KEY.test(text) || /\w: >-$/.test(text));
  if (!(isAnswer || isTelling) || isFlattened(stretch)) return { objects: [], end };
  const pieces = piecesOf(stretch, false);
  const readings = pieces.map((piece) => parsePiece(piece, 0));
  const isSmall = stretch.length <= LONGEST_SALVAGED;
  const objects = pieces.flatMap(
    (piece, index) => readings[index]?.objects ?? (isSmall ? salvaged(piece) : scrapeConditions(piece)),
  );
  const parsed = readings.filter((reading) => reading !== undefined);
  scene.brokenPieces = brokenPieces + pieces.length - parsed.length;
  const isAllRead = parsed.length === pieces.length && parsed.every(({ problems }) => problems.length === 0);
  return documentBlock(scene, {
    start,
    end,
    objects,
    readings: parsed,
    isAllRead,
    isEdited: !isAllRead || pieces.length > 1 || stretch.some(({ text }) => isGap(text)),
  });
};
