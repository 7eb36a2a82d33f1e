import { messageOf } from '../../archive/errors';
import { decode } from '../../model/encodings';
import { isObject, type JsonObject, textAt } from '../../model/json';
import { groupBy } from '../../model/multimap';
import { groupOf, type Kind, kindKey, type Ref, refTo } from '../../model/ref';
import type { ReadObject, Reading } from '../types';
import { Locator } from './locate';
import { blockOf, dropBookkeeping, outlineOfValue, outlineOfYaml, withoutManagedFields } from './outline';
import { type Format, parseBeginning, parseValue, withoutDash } from './parse';
import type { Piece, SplitDocument } from './piece';
import { splitJson } from './split-json';
import { splitYaml } from './split-yaml';

const LARGEST_OBJECT = 64 * 2 ** 20;

/** Which objects to parse whole. */
export interface Appetite {
  wantsAll(kind: Kind): boolean;
  wants(ref: Ref): boolean;
}

interface Type {
  apiVersion?: string;
  kind?: string;
}

const EVERYTHING: Appetite = { wantsAll: () => true, wants: () => true };

const kindOf = ({ apiVersion = '', kind = '' }: Type): Kind => ({ group: groupOf(apiVersion), kind });
const typeOf = (value: unknown): Type => ({
  apiVersion: textAt(value, 'apiVersion'),
  kind: textAt(value, 'kind'),
});
const namespaceOf = (value: unknown): string | undefined => textAt(value, 'metadata', 'namespace');
const firstLineOf = (error: unknown): string => messageOf(error).split('\n')[0] ?? '';

/** What a list such as PodList says of its items. */
function itemTypeOf(list: unknown): Type {
  const { apiVersion, kind } = typeOf(list);
  return kind && kind !== 'List' && kind.endsWith('List') ? { apiVersion, kind: kind.slice(0, -4) } : {};
}

class DocumentReader {
  readonly reading: Reading = { objects: [], sections: [], listings: [], problems: [], isCut: false };

  constructor(
    private readonly bytes: Uint8Array,
    private readonly format: Format,
    private readonly appetite: Appetite,
    /** The bytes are a whole stored file, so an object's text can be read again and need not be kept. */
    private readonly isStored: boolean,
  ) {}

  read(document: SplitDocument): void {
    if (document.isCut) this.reading.isCut = true;
    const { items } = document;
    const itemType = itemTypeOf(this.envelopeOf(document));
    if (!items || !this.holdsResources(items, itemType)) return this.readSingle(document);
    const before = this.reading.problems.length;
    const objects = items.flatMap(
      (item) => this.readPiece(item, itemType, Boolean(document.isCut) && item.end >= document.end) ?? [],
    );
    for (const object of objects) this.reading.objects.push(object);
    if (document.isCut)
      this.reading.problems.push(
        `The list is cut off at line ${document.endLine}; what comes before was read.`,
      );
    else if (document.envelope && this.reading.problems.length === before) this.list(objects);
  }

  private envelopeOf({ envelope }: SplitDocument): unknown {
    try {
      return envelope && parseValue(envelope, this.format);
    } catch {
      // Its items may still carry their own types.
      return undefined;
    }
  }

  /** An array of conditions or alerts is one document, and an array of objects is many. */
  private holdsResources([first]: Piece[], itemType: Type): boolean {
    if (!first || itemType.kind) return Boolean(first);
    if (this.format === 'yaml')
      return ['apiVersion', 'metadata'].some((key) => blockOf(this.bytes, first, key));
    const text = decode(this.bytes, first.start, Math.min(first.end, first.start + LARGEST_OBJECT));
    return /"(?:metadata|apiVersion)"\s*:/.test(text);
  }

  private readSingle(document: SplitDocument): void {
    const object = this.readPiece(document, {}, Boolean(document.isCut), false);
    if (!object) return;
    const { kind } = typeOf(object.value);
    const isEmptyList = kind?.endsWith('List') && !textAt(object.value, 'metadata', 'name');
    if (document.isCut)
      this.reading.problems.push(
        `The text is cut off at line ${document.endLine}; what comes before was read.`,
      );
    if (!isEmptyList) this.reading.objects.push(object);
  }

  /** A list of one may be a request by name, and tells nothing of the others. */
  private list(objects: ReadObject[]): void {
    const all = objects.map(({ value }) => ({ ...kindOf(typeOf(value)), namespace: namespaceOf(value) }));
    for (const listings of groupBy(all, kindKey).values()) {
      const [first] = listings;
      if (!first?.kind || listings.length < 2) continue;
      const spansNamespaces = listings.some(({ namespace }) => namespace !== first.namespace);
      this.reading.listings.push(spansNamespaces ? { group: first.group, kind: first.kind } : first);
    }
  }

  private readPiece(piece: Piece, itemType: Type, isCut: boolean, isItem = true): ReadObject | undefined {
    if (piece.end - piece.start > LARGEST_OBJECT) {
      this.reading.problems.push(
        `The object at line ${piece.line} is over the limit of 64 MiB for one object.`,
      );
      return undefined;
    }
    const outline = this.format === 'yaml' && !isCut && this.outline(piece, itemType);
    if (outline) return this.objectAt(piece, '', outline, 'outline');
    const raw = decode(this.bytes, piece.start, piece.end);
    const text = isItem && this.format === 'yaml' ? withoutDash(raw) : raw;
    try {
      if (!isCut) return this.objectAt(piece, text, ...this.parse(text, piece.indent, itemType));
    } catch (error) {
      // A lone object that fails where its file ends without a line break was cut off.
      if (piece.end < this.bytes.length || text.endsWith('\n') || this.format === 'json') {
        this.reading.problems.push(
          `The object at line ${piece.line} is not valid ${this.format.toUpperCase()}: ${firstLineOf(error)}`,
        );
        return undefined;
      }
      this.reading.problems.push(`The text is cut off at line ${piece.endLine}; what comes before was read.`);
      this.reading.isCut = true;
    }
    const beginning = parseBeginning(text, this.format);
    if (!beginning || (isItem && !textAt(beginning.value, 'metadata', 'name'))) return undefined;
    return this.objectAt(piece, beginning.text, typed(beginning.value, itemType), 'partial');
  }

  private parse(text: string, indent: number, itemType: Type): [unknown, ReadObject['detail']] {
    if (this.format === 'json') {
      const value = typed(parseValue(text, 'json'), itemType);
      return isObject(value) && !this.isWanted(value) ? [outlineOfValue(value), 'outline'] : [value, 'whole'];
    }
    return [typed(parseValue(withoutManagedFields(text, indent), 'yaml'), itemType), 'whole'];
  }

  /** Of a YAML object that is not wanted whole. */
  private outline(piece: Piece, itemType: Type): JsonObject | undefined {
    if (!this.isStored) return undefined;
    const scalar = (key: string): string | undefined =>
      /: *["']?([\w./-]+)/.exec(blockOf(this.bytes, piece, key))?.[1];
    const kind = scalar('kind');
    const type = kind ? { apiVersion: scalar('apiVersion'), kind } : itemType;
    if (!type.kind || this.appetite.wantsAll(kindOf(type))) return undefined;
    try {
      const text = outlineOfYaml(this.bytes, piece);
      const parsed = text && parseValue(text, 'yaml');
      const value = isObject(parsed) ? { apiVersion: type.apiVersion, kind: type.kind, ...parsed } : {};
      return this.isWanted(value) ? undefined : value;
    } catch {
      // Not in kubectl's layout, or using an anchor from the rest of the object.
      return undefined;
    }
  }

  private isWanted(value: JsonObject): boolean {
    const [type, name] = [typeOf(value), textAt(value, 'metadata', 'name')];
    return !type.kind || !name || this.appetite.wants(refTo(kindOf(type), name, namespaceOf(value)));
  }

  private objectAt(
    piece: Piece,
    text: string,
    parsed: unknown,
    detail: ReadObject['detail'],
  ): ReadObject | undefined {
    if (typeof parsed !== 'object' || parsed === null) return undefined;
    const value = isObject(parsed) ? parsed : { items: parsed };
    dropBookkeeping(value);
    const indent = this.format === 'json' ? piece.indent : 0;
    const { line, endLine } = piece;
    const span = { format: this.format, offset: piece.start, length: piece.end - piece.start, indent };
    const isResource = Boolean(textAt(value, 'metadata', 'name'));
    if (this.isStored && isResource && value.kind && detail !== 'partial')
      return { value, detail, line, endLine, span };
    const locator = new Locator(text, line, indent);
    return {
      value,
      detail: isResource ? detail : 'partial',
      line,
      endLine,
      locate: (path) => locator.placeOf(isObject(parsed) ? path : path.slice(1)),
    };
  }
}

function typed(value: unknown, type: Type): unknown {
  return isObject(value) && !value.kind && type.kind ? Object.assign(value, type) : value;
}

function read(
  bytes: Uint8Array,
  firstLine: number,
  appetite: Appetite,
  isStored: boolean,
): Reading | undefined {
  const format = /^\s*[{[]/.test(decode(bytes, 0, 256)) ? 'json' : 'yaml';
  const documents = (format === 'json' ? splitJson : splitYaml)(bytes, firstLine);
  if (!documents) return undefined;
  const reader = new DocumentReader(bytes, format, appetite, isStored);
  for (const document of documents) reader.read(document);
  return reader.reading;
}

/** A whole YAML or JSON file. Undefined when it is something else, or has other text too. */
export const readStructuredFile = (bytes: Uint8Array, appetite: Appetite): Reading | undefined =>
  read(bytes, 1, appetite, true);

/** A stretch of YAML or JSON inside other text. Undefined when none of it parses. */
export function readDocuments(text: string, firstLine: number): Reading | undefined {
  const reading = read(
    new TextEncoder().encode(text.endsWith('\n') ? text : `${text}\n`),
    firstLine,
    EVERYTHING,
    false,
  );
  return reading && (reading.objects.length > 0 || reading.problems.length === 0) ? reading : undefined;
}
