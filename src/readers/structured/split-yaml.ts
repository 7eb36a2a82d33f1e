import { viewOf } from '../../archive/byte-source';
import { newlineFrom } from '../../files/line-index';
import { decode } from '../../model/encodings';
import type { Piece, SplitDocument } from './piece';

// Written by hand because finding items by their indentation, and parsing only some of each, measured six
// times faster than parsing everything, and a parser gives up on a whole file at its first error.

const [TAB, NEWLINE, RETURN, SPACE, HASH, DASH] = [9, 10, 13, 32, 35, 45];
const FOUR_SPACES = 0x20202020;
const MOST_SCRAPS = 1000;
const TOP_KEY = /^["']?([a-z_$][\w./-]*)["']?:(?:\s|$)/;
const SEPARATOR = /^(?:---|\.\.\.)\s*(?:#.*)?$/s;
const ITEMS_OPEN = /^items:\s*$/;

const isBlank = (byte: number | undefined): boolean =>
  byte === undefined || byte === SPACE || byte === NEWLINE || byte === RETURN || byte === TAB;

function indentEnd(view: DataView, start: number): number {
  const end = view.byteLength;
  let at = start;
  while (at + 4 <= end && view.getInt32(at) === FOUR_SPACES) at += 4;
  while (at < end && view.getUint8(at) === SPACE) at++;
  return at;
}

function extend(piece: Piece | undefined, end: number, line: number): void {
  if (!piece) return;
  piece.end = end;
  piece.endLine = line;
}

class YamlSplitter {
  private readonly documents: SplitDocument[] = [];
  private document?: SplitDocument;
  private keys = new Set<string>();
  private item?: Piece;
  private isInItems = false;
  private dashColumn = -1;

  constructor(private readonly bytes: Uint8Array) {}

  split(firstLine: number): SplitDocument[] | undefined {
    const { bytes } = this;
    const view = viewOf(bytes);
    for (let start = 0, line = firstLine; start < bytes.length; line++) {
      const first = indentEnd(view, start);
      const end = Math.min(newlineFrom(view, first) + 1, bytes.length);
      if (!this.take(start, first, end, line)) return undefined;
      start = end;
    }
    return this.documents;
  }

  /** False for a line that cannot be part of Kubernetes YAML, such as a prompt. */
  private take(start: number, first: number, end: number, line: number): boolean {
    const byte = this.bytes[first];
    const column = first - start;
    if (byte === NEWLINE || byte === RETURN || first === end || (byte === HASH && column === 0)) return true;
    const isDash = byte === DASH && isBlank(this.bytes[first + 1]);
    if (column === 0 && !isDash) {
      const text = decode(this.bytes, start, Math.min(end, start + 200));
      if (SEPARATOR.test(text)) {
        this.document = undefined;
        return true;
      }
      if (!this.takeKey(text, start, line)) return false;
    } else if (!this.document) {
      if (byte === HASH) return true;
      this.open(start, line, column).items = isDash ? [] : undefined;
      this.isInItems = isDash;
    }
    if (isDash && this.isInItems && (this.dashColumn < 0 || this.dashColumn === column)) {
      this.dashColumn = column;
      this.item = { start, end, line, endLine: line, indent: column + 2, keys: [start] };
      this.document?.items?.push(this.item);
    }
    if (!isDash && byte !== HASH) {
      if (column === this.document?.indent) this.document.keys?.push(start);
      if (column === this.item?.indent) this.item.keys?.push(start);
    }
    extend(this.document, end, line);
    extend(this.item, end, line);
    return true;
  }

  private takeKey(text: string, start: number, line: number): boolean {
    const key = TOP_KEY.exec(text)?.[1];
    if (!key) return false;
    // Outputs saved one after another have no separator, but repeat their keys.
    const continues = this.document && this.keys.size > 0 && !this.keys.has(key);
    const document = continues && this.document ? this.document : this.open(start, line, 0);
    this.keys.add(key);
    this.item = undefined;
    this.isInItems = ITEMS_OPEN.test(text);
    if (this.isInItems) document.items = [];
    return true;
  }

  private open(start: number, line: number, indent: number): SplitDocument {
    this.document = { start, end: start, line, endLine: line, indent, keys: [] };
    this.documents.push(this.document);
    this.keys = new Set();
    this.item = undefined;
    this.dashColumn = -1;
    return this.document;
  }
}

function withEnvelope(bytes: Uint8Array, document: SplitDocument): SplitDocument {
  const [first, last] = [document.items?.[0], document.items?.at(-1)];
  if (!first || !last) return { ...document, items: undefined };
  if (first.start === document.start) return document;
  const envelope = decode(bytes, document.start, first.start) + decode(bytes, last.end, document.end);
  // Keys are sorted, so a list that has its `apiVersion` and lacks its `kind` has lost its end.
  return { ...document, envelope, isCut: /^apiVersion:/m.test(envelope) && !/^kind:/m.test(envelope) };
}

/** Too few keys for an object. Thousands of these are a program's `key: value` lines, and slow to read as documents. */
const isScrap = ({ items, keys = [] }: SplitDocument): boolean => !items && keys.length < 3;

/** Undefined when the text is something else, or more than YAML. */
export function splitYaml(bytes: Uint8Array, firstLine: number): SplitDocument[] | undefined {
  const documents = new YamlSplitter(bytes).split(firstLine);
  if (!documents || documents.filter(isScrap).length > MOST_SCRAPS) return undefined;
  return documents.map((document) => withEnvelope(bytes, document));
}
