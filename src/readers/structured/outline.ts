import { decode } from '../../model/encodings';
import { isObject, type JsonObject } from '../../model/json';
import { withoutDash } from './parse';
import type { Piece } from './piece';

const COLON = 58;
const LARGEST_OUTLINE_STATUS = 16_000;
const STALE_COPY = 'kubectl.kubernetes.io/last-applied-configuration';

// Only managedFields tell when a node was cordoned and who paused something.
const TELLING_MANAGED_FIELD = /f:(?:unschedulable|paused)\b/;

const blockEnds = new Map<number, RegExp>();

function rangeOf(text: string, indent: number, key: string, from = 0): [number, number] | undefined {
  const opening = `${' '.repeat(indent)}${key}:`;
  const start = text.startsWith(opening) ? 0 : text.indexOf(`\n${opening}`, from) + 1 || -1;
  if (start < 0) return undefined;
  let blockEnd = blockEnds.get(indent);
  if (!blockEnd) blockEnds.set(indent, (blockEnd = new RegExp(`\\n {0,${indent}}[^\\s#-]`, 'g')));
  blockEnd.lastIndex = start;
  return [start, (blockEnd.exec(text)?.index ?? text.length - 1) + 1];
}

function hasKey(bytes: Uint8Array, at: number, key: string): boolean {
  for (let index = 0; index < key.length; index++)
    if (bytes[at + index] !== key.charCodeAt(index)) return false;
  return bytes[at + key.length] === COLON;
}

/** The lines of one of a YAML object's own keys, if they are at most so long. The rest of it is not even decoded. */
export function blockOf(
  bytes: Uint8Array,
  { keys = [], indent, end }: Piece,
  key: string,
  longest = Infinity,
): string {
  const index = keys.findIndex((start) => hasKey(bytes, start + indent, key));
  const [start = end, next = end] = index < 0 ? [] : keys.slice(index, index + 2);
  if (start === end || next - start > longest) return '';
  const block = decode(bytes, start, next);
  return index === 0 ? withoutDash(block) : block;
}

/** They can be a quarter of the text, and slow the parser more than that. */
export function withoutManagedFields(text: string, indent: number): string {
  if (!text.includes('managedFields:')) return text;
  const metadata = rangeOf(text, indent, 'metadata');
  const range = metadata && rangeOf(text, indent + 2, 'managedFields', metadata[0]);
  if (!range || range[0] >= metadata[1] || TELLING_MANAGED_FIELD.test(text.slice(...range))) return text;
  return text.slice(0, range[0]) + text.slice(range[1]);
}

const isWorthKeeping = (status: string): boolean =>
  status.length < LARGEST_OUTLINE_STATUS && status.includes('conditions');

/** Its `metadata`, and its `status` if that is small and has conditions. */
export function outlineOfYaml(bytes: Uint8Array, piece: Piece): string | undefined {
  const metadata = withoutManagedFields(blockOf(bytes, piece, 'metadata'), piece.indent);
  if (!metadata) return undefined;
  const status = blockOf(bytes, piece, 'status', LARGEST_OUTLINE_STATUS);
  return `${metadata}\n${isWorthKeeping(status) ? status : ''}`;
}

export function outlineOfValue({ apiVersion, kind, metadata, status }: JsonObject): JsonObject {
  return { apiVersion, kind, metadata, ...(isWorthKeeping(JSON.stringify(status ?? '')) ? { status } : {}) };
}

/** Drops what is large and says nothing of the object's state. */
export function dropBookkeeping({ metadata }: JsonObject): void {
  if (!isObject(metadata)) return;
  if (metadata.managedFields && !TELLING_MANAGED_FIELD.test(JSON.stringify(metadata.managedFields))) {
    delete metadata.managedFields;
  }
  if (isObject(metadata.annotations)) Reflect.deleteProperty(metadata.annotations, STALE_COPY);
}
