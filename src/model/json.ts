export type JsonObject = Record<string, unknown>;

/** Keys and list positions from an object's top down to one field. */
export type FieldPath = readonly (string | number)[];

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function valueAt(root: unknown, path: FieldPath): unknown {
  let value = root;
  for (const step of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, step)) return undefined;
    value = (value as JsonObject)[step];
  }
  return value;
}

export function textAt(root: unknown, ...path: FieldPath): string | undefined {
  const value = valueAt(root, path);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Empty if there is no list at that path. */
export function listAt(root: unknown, ...path: FieldPath): unknown[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
}

export const itemPaths = (root: unknown, path: FieldPath): FieldPath[] =>
  listAt(root, ...path).map((_, index) => [...path, index]);

export const withoutUndefined = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
