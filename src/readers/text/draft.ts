import { isoTime } from '../../model/duration';
import { type FieldPath, type JsonObject, listAt, valueAt, withoutUndefined } from '../../model/json';
import type { Kind } from '../../model/ref';
import { typeFields } from '../kind-names';
import { parseTime } from '../logs/stamps';
import type { Place, ReadObject } from '../types';

const pathOf = (dotted: string): FieldPath =>
  dotted.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));

export function isoTimeOf(text: string | undefined): string | undefined {
  const time = parseTime(text ?? '');
  return time === undefined ? undefined : isoTime(time);
}

const keyOf = (path: FieldPath): string => path.join('\n');

/** An object being put together from text, with the place that each field came from. */
export class Draft {
  readonly value: JsonObject;
  private readonly places = new Map<string, Place>();
  private readonly whole: Place & { endLine: number };

  constructor(
    kind: Kind | undefined,
    private readonly start: Place,
  ) {
    this.value = kind ? typeFields(kind) : {};
    this.whole = { ...start, endLine: start.endLine ?? start.line };
  }

  /** Does nothing when `value` is undefined. Without a place, the field is cited where the object starts. */
  set(where: FieldPath | string, value: unknown, place?: Place): void {
    const path = typeof where === 'string' ? pathOf(where) : where;
    if (value === undefined || path.includes('__proto__')) return;
    let parent = this.value as Record<string | number, unknown>;
    for (const [depth, step] of path.entries()) {
      const next = path[depth + 1];
      const child = valueAt(parent, [step]);
      if (next === undefined) parent[step] = value;
      else if (typeof child !== 'object' || child === null) parent[step] = typeof next === 'number' ? [] : {};
      parent = parent[step] as typeof parent;
      if (place) this.stretch(keyOf(path.slice(0, depth + 1)), place);
    }
  }

  /** Appends to a list, and gives the new item's path. */
  add(list: FieldPath | string, item: unknown, place?: Place): FieldPath {
    const path = typeof list === 'string' ? pathOf(list) : list;
    const itemPath = [...path, listAt(this.value, ...path).length];
    const isFields = typeof item === 'object' && item !== null;
    this.set(itemPath, isFields ? withoutUndefined(item) : item, place);
    return itemPath;
  }

  finish(): ReadObject {
    const { value, places, start, whole } = this;
    return {
      value,
      detail: 'partial',
      line: whole.line,
      endLine: whole.endLine,
      locate(path) {
        for (let depth = path.length; depth > 0; depth--) {
          const place = places.get(keyOf(path.slice(0, depth)));
          if (place) return place;
        }
        return path.length > 0 ? start : whole;
      },
    };
  }

  private stretch(key: string, place: Place): void {
    const known = this.places.get(key) ?? place;
    const endLine = Math.max(known.endLine ?? known.line, place.endLine ?? place.line);
    this.places.set(key, { ...(known.line <= place.line ? known : place), endLine });
    this.whole.line = Math.min(this.whole.line, place.line);
    this.whole.endLine = Math.max(this.whole.endLine, endLine);
  }
}
