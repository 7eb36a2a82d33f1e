import { decode } from '../../model/encodings';
import type { Piece, SplitDocument } from './piece';

// Written by hand because `JSON.parse` tells no positions and keeps nothing of a file that is cut off.

const [NEWLINE, SPACE, QUOTE, BACKSLASH] = [10, 32, 34, 92];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];
const ITEMS_KEY = /"items"\s*:\s*$/;

/** The position of a string's closing quote. A raw line break ends a damaged string, and with it the damage. */
function endOfString(bytes: Uint8Array, opening: number): number {
  let at = opening + 1;
  for (; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) break;
    if (byte === NEWLINE) return at - 1;
    if (byte === BACKSLASH && bytes[at + 1] !== NEWLINE) at++;
  }
  return at;
}

/** Undefined when anything but objects and arrays stands at the top. */
export function splitJson(bytes: Uint8Array, firstLine: number): SplitDocument[] | undefined {
  const documents: SplitDocument[] = [];
  let document: SplitDocument | undefined;
  let item: Piece | undefined;
  let [depth, itemDepth, line, lineStart, itemsStart, itemsEnd] = [0, -1, firstLine, 0, 0, 0];
  const pieceAt = (start: number): Piece => ({
    start,
    end: bytes.length,
    line,
    endLine: line,
    indent: start - lineStart,
  });

  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte === NEWLINE) {
      line++;
      lineStart = at + 1;
    } else if (byte <= SPACE) {
      continue;
    } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
      if (!document) {
        documents.push((document = pieceAt(at)));
        [itemDepth, itemsStart] = [byte === OPEN_ARRAY ? 1 : -1, 0];
      } else if (depth === itemDepth && byte === OPEN_OBJECT) {
        (document.items ??= []).push((item = pieceAt(at)));
      } else if (
        depth === 1 &&
        byte === OPEN_ARRAY &&
        !document.items &&
        ITEMS_KEY.test(decode(bytes, Math.max(0, at - 24), at))
      ) {
        [itemDepth, itemsStart] = [2, at + 1];
      }
      depth++;
    } else if (!document) {
      return undefined;
    } else if (byte === QUOTE) {
      at = endOfString(bytes, at);
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
      depth--;
      if (item && depth === itemDepth) {
        Object.assign(item, { end: at + 1, endLine: line });
        item = undefined;
      } else if (depth === itemDepth - 1) {
        [itemDepth, itemsEnd] = [-1, at];
      }
      if (depth > 0) continue;
      Object.assign(document, { end: at + 1, endLine: line });
      if (document.items && itemsStart) {
        document.envelope = decode(bytes, document.start, itemsStart) + decode(bytes, itemsEnd, at + 1);
      }
      document = undefined;
    }
  }

  if (document) {
    Object.assign(document, { endLine: line, isCut: true });
    if (item) item.endLine = line;
    if (document.items && itemsStart) document.envelope = `${decode(bytes, document.start, itemsStart)}]}`;
  }
  return documents;
}
