import { type FieldPath, isObject, type JsonObject, listAt, textAt, valueAt } from '../../../model/json';
import { groupOf, type Kind } from '../../../model/ref';
import { listIn, placeAt, possiblePlaces } from '../../fragments/place';
import { recordsIn } from '../../fragments/records';
import { kindByFields } from '../../fragments/telling-fields';
import { kindNamed, typeFields } from '../../kind-names';
import type { ReadObject } from '../../types';
import type { Scene } from '../block';
import { hintedName, hintedNamespace, kindAskedFor } from '../identity';

function merged(a: unknown, b: unknown): unknown {
  if (Array.isArray(a) && Array.isArray(b)) return [...a, ...b];
  if (!isObject(a) || !isObject(b)) return a ?? b;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return Object.fromEntries([...keys].map((key) => [key, merged(valueAt(a, [key]), valueAt(b, [key]))]));
}

/** The path in the second of two merged values, whose list items come after the first's. */
function pathInSecond(first: JsonObject, path: FieldPath): FieldPath {
  const depth = path.findIndex((step) => typeof step === 'number');
  const before = depth < 0 ? undefined : valueAt(first, path.slice(0, depth));
  return Array.isArray(before) ? path.with(depth, Number(path[depth]) - before.length) : path;
}

const depthReached = (value: JsonObject, path: FieldPath): number =>
  path.filter((_, depth) => valueAt(value, path.slice(0, depth + 1)) !== undefined).length;

/** Two stretches of one object's text. */
function joined(a: ReadObject, b: ReadObject): ReadObject {
  return {
    value: merged(a.value, b.value) as JsonObject,
    detail: 'partial',
    line: a.line,
    endLine: b.endLine,
    locate(path) {
      const inSecond = pathInSecond(a.value, path);
      return depthReached(b.value, inSecond) > depthReached(a.value, path)
        ? b.locate?.(inSecond)
        : a.locate?.(path);
    },
  };
}

/** An owner reference or an event's object has a kind too. */
const isTyped = ({ value }: ReadObject): boolean => Boolean(textAt(value, 'kind')) && !('name' in value);

function placed(
  fragment: ReadObject,
  following: ReadObject | undefined,
  { hint, isFresh }: Scene,
): ReadObject {
  if (isTyped(fragment)) return fragment;
  const { subPath } = hint;
  if (subPath?.length && isFresh) {
    const isItems = typeof subPath.at(-1) === 'number' && listIn(fragment);
    return placeAt(fragment, isItems ? subPath.slice(0, -1) : subPath);
  }
  const candidates = possiblePlaces(fragment, Object.keys(following?.value ?? {})[0] === 'status').map(
    (path) => placeAt(fragment, path),
  );
  return candidates.find(({ value }) => kindByFields(value)) ?? candidates[0] ?? fragment;
}

const conditionTypes = ({ value }: ReadObject): unknown[] =>
  listAt(value, 'status', 'conditions').flatMap((condition) => textAt(condition, 'type') ?? []);

function belongTogether(a: ReadObject, b: ReadObject): boolean {
  const identity = [['kind'], ['apiVersion'], ['metadata', 'name']];
  if (identity.some((path) => textAt(a.value, ...path) && textAt(b.value, ...path))) return false;
  const known = conditionTypes(a);
  return known.length < 100 && !conditionTypes(b).some((type) => known.includes(type));
}

function kindOf(value: JsonObject, scene: Scene): Kind | undefined {
  const [stated, apiVersion] = [textAt(value, 'kind'), textAt(value, 'apiVersion')];
  if (stated && apiVersion) return { group: groupOf(apiVersion), kind: stated };
  const [told, asked] = [kindByFields(value), kindAskedFor(scene)];
  if (stated)
    return (
      [told, asked].find((kind) => kind?.kind === stated) ?? kindNamed(stated) ?? { group: '', kind: stated }
    );
  const isOverruled = scene.hint.isGuess || told?.kind === asked?.kind;
  return (isOverruled ? told : undefined) ?? asked ?? told;
}

function identified(object: ReadObject, scene: Scene): ReadObject {
  const kind = kindOf(object.value, scene);
  if (!kind) return object;
  const own = isObject(object.value.metadata) ? object.value.metadata : {};
  const hinted = {
    name: hintedName(scene, kind),
    namespace: object.detail === 'whole' ? undefined : hintedNamespace(scene, kind),
  };
  const metadata = { ...Object.fromEntries(Object.entries(hinted).filter(([, value]) => value)), ...own };
  return { ...object, value: { ...typeFields(kind), ...object.value, metadata } };
}

const MOST_PIECES = 50;

/** Makes objects of the documents in one stretch of text, which may be pieces of one object with gaps between. */
export function identify(pieces: ReadObject[], scene: Scene): ReadObject[] {
  const objects: ReadObject[] = [];
  const records: ReadObject[][] = [];
  let count = 0;
  for (const [index, piece] of pieces.entries()) {
    const found = isTyped(piece) ? [] : recordsIn(piece);
    records.push(found);
    if (found.length > 0) continue;
    const [last, next] = [objects.at(-1), placed(piece, pieces[index + 1], scene)];
    const continues = last && ++count < MOST_PIECES && belongTogether(last, next);
    if (continues) objects.pop();
    else count = 0;
    objects.push(continues ? joined(last, next) : next);
  }
  return [...objects.map((object) => identified(object, scene)), ...records.flat()];
}
