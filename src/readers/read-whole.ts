import { decode } from '../model/encodings';
import { textAt } from '../model/json';
import { isDroppedAlone } from '../model/path';
import { recognise } from './recognise';
import { type Appetite, readStructuredFile } from './structured/documents';
import type { TextKind } from './text-kind';
import { readText } from './text/read-text';
import type { Reading, ReadObject } from './types';

const LARGEST_PASTE = 2 ** 20;
/** Nobody breaks more documents than this by hand, and each failed parse is costly. */
const MOST_EDITS = 500;
/** A chat link or entity, typographic quotes or spaces, lost indentation, a gap, or a root prompt, which YAML takes for a comment. */
const PASTE_MARK =
  /<(?:https?|mailto):[^\s|>]+\||&[lg]t;|[\u201c\u00a0]|^metadata:\s*\n[a-z]|^ {0,8}\.{3,}\r?$|^# ?(?:oc|kubectl|k) /m;

const typedCount = ({ objects }: Reading): number =>
  objects.filter(({ value }) => textAt(value, 'kind')).length;

const namedCount = ({ objects }: Reading): number =>
  objects.filter(({ value }) => textAt(value, 'metadata', 'name')).length;

/** Collectors save whole objects without their kind. One that a person saves that way is an excerpt. */
function recognisedIn(path: string, object: ReadObject): ReadObject[] {
  const isCollected = !isDroppedAlone(path) && textAt(object.value, 'metadata', 'uid');
  return recognise(object).map((found) => (isCollected ? { ...found, detail: object.detail } : found));
}

/** Reads a file that is in memory: as YAML or JSON if that is all it is, else as text that may hold anything. */
export function readWhole(bytes: Uint8Array, path: string, kind: TextKind, appetite: Appetite): Reading {
  const parsed = kind === 'structured' ? readStructuredFile(bytes, appetite) : undefined;
  if (!parsed) return readText(decode(bytes), path);
  const structured = {
    ...parsed,
    objects: parsed.objects.flatMap((object) => (object.value.kind ? [object] : recognisedIn(path, object))),
  };
  if (bytes.length > LARGEST_PASTE || structured.problems.length > MOST_EDITS) return structured;

  // People edit what they paste, and the text reader copes with gaps, prose and chat links.
  const isClean = structured.problems.length === 0;
  const text = !isClean || isDroppedAlone(path) ? decode(bytes) : '';
  const isMangled =
    isDroppedAlone(path) &&
    (PASTE_MARK.test(text) ||
      typedCount(parsed) === 0 ||
      parsed.objects.some(({ value }) => !value.apiVersion));
  if (isClean && !isMangled) return structured;
  if (!isDroppedAlone(path) && structured.objects.length > 0) return structured;
  const loose = readText(text, path);
  const gain = typedCount(loose) - typedCount(structured);
  // Pieces of one object are joined, so fewer objects are no loss unless names go with them.
  const losesNothing = gain === 0 || (typedCount(loose) > 0 && namedCount(loose) >= namedCount(structured));
  if (gain > 0 || (isMangled && losesNothing)) return loose;
  return structured.objects.length > 0 ? structured : { ...structured, sections: loose.sections };
}
