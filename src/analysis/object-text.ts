import type { Files } from '../files/types';
import type { Resource } from '../graph/resource';
import { decode } from '../model/encodings';
import { isObject, type JsonObject } from '../model/json';
import { parseValue, withoutDash } from '../readers/structured/parse';

export interface ObjectText {
  /** Empty for an object that was not collected. A YAML list item comes without its dash and indentation. */
  text: string;
  /** 'text' is a table row, `describe` output or a piece of a paste. */
  format: 'yaml' | 'json' | 'text';
  path: string;
  line: number;
}

function dedented(text: string): string {
  const indent = /^ */.exec(text)?.[0].length ?? 0;
  return text.replace(new RegExp(`^ {0,${indent}}`, 'gm'), '');
}

export async function textOf({ sightings: [best] }: Resource, files: Files): Promise<ObjectText> {
  if (!best) return { text: '', format: 'text', path: '', line: 1 };
  const {
    file,
    path,
    object: { span, line, endLine },
  } = best;
  if (!span)
    return {
      text: (await files.readLines(file, line, endLine - line + 1)).join('\n'),
      format: 'text',
      path,
      line,
    };
  const text = decode(await files.readBytes(file, span.offset, span.length));
  return {
    text: span.format === 'yaml' ? dedented(withoutDash(text)) : text,
    format: span.format,
    path,
    line,
  };
}

export async function wholeOf(resource: Resource, files: Files): Promise<JsonObject> {
  const known = resource.root.value as JsonObject;
  const [best] = resource.sightings;
  if (best?.object.detail !== 'outline' || !best.object.span) return known;
  const parsed = parseValue((await textOf(resource, files)).text, best.object.span.format);
  // What the pass has may have got its type from a list or a path.
  return isObject(parsed) ? { ...(best.repair?.(parsed) ?? parsed), ...known } : known;
}
