import type { Context } from '../diagnosis/context';
import { type Condition, isBadWhenTrue } from '../graph/condition';
import { Field } from '../graph/field';
import type { Resource } from '../graph/resource';
import { formatDuration, formatTime, isoTime } from '../model/duration';
import { isObject } from '../model/json';
import type { Cell, Table, Tone } from '../model/table';

/** Anything that can stand in a table. What is absent gives an empty cell. */
export type CellValue = Cell | Field | string | number | undefined;

/** Columns by heading, in order. */
export type Columns<Row = Resource> = Record<string, (row: Row, context: Context) => CellValue>;

const LONGEST_TEXT = 2000;

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(', ');
  return isObject(value) ? JSON.stringify(value) : String(value ?? '');
}

export function toCell(value: CellValue): Cell {
  if (value instanceof Field)
    return toCell(typeof value.value === 'number' ? value.value : textOf(value.value));
  if (typeof value === 'number') return { text: String(value), order: value };
  const cell = typeof value === 'object' ? value : { text: value ?? '' };
  return cell.text.length > LONGEST_TEXT ? { ...cell, text: `${cell.text.slice(0, LONGEST_TEXT)}…` } : cell;
}

export function toned(value: CellValue, tone: Tone | undefined): Cell {
  const cell = toCell(value);
  return tone && cell.text ? { ...cell, tone } : cell;
}

/** A value that opens the line of a field. */
export const cited = (field: Field, value: CellValue = field): Cell => ({
  ...toCell(value),
  source: { ref: field.resource.ref, field: field.path },
});

export const linkTo = (resource: Resource | undefined, text = resource?.name): Cell =>
  resource ? { text: text ?? '', link: resource.ref } : toCell(text);

/** How long before the capture. Where that is not known, the time itself. */
export function ageCell(since: Field | number | undefined, context: Context): Cell {
  const time = since instanceof Field ? since.time : since;
  if (time === undefined) return { text: '' };
  const age = context.age(since);
  return { text: age === undefined ? formatTime(time) : formatDuration(age), time, order: -time };
}

/** '2024-03-12 09:41:07' */
export const timeCell = (time: number | undefined): Cell =>
  time === undefined
    ? { text: '' }
    : { text: isoTime(time).slice(0, 19).replace('T', ' '), time, order: time };

/** '2/3', stressed while it falls short. */
export function ratioCell(done: number, wanted: number | undefined): Cell {
  if (wanted === undefined) return toCell(done);
  return toned(
    { text: `${done}/${wanted}`, order: wanted ? done / wanted : 1 },
    done < wanted ? 'warn' : undefined,
  );
}

const BAD_UNLESS_TRUE =
  /^(Ready|Available|Healthy|ContainersReady|PodScheduled|Established|ReleaseAccepted)$/;

/** Most condition types do not say which status is the good one, and get no tone. */
export function conditionTone({ type, isTrue, isFalse, reason, field }: Condition): Tone | undefined {
  if (isBadWhenTrue(type)) return isTrue ? 'bad' : undefined;
  const hasFinished = reason === 'PodCompleted' || field.resource.at('status.phase').text === 'Succeeded';
  if (!BAD_UNLESS_TRUE.test(type) || (hasFinished && !isTrue)) return undefined;
  if (isTrue) return 'good';
  return isFalse ? 'bad' : 'warn';
}

export function conditionCell(resource: Resource, type: string): Cell {
  const condition = resource.condition(type);
  return toned(condition?.status, condition && conditionTone(condition));
}

export function tableOf<Row>(
  title: string,
  rows: readonly Row[],
  columns: Columns<Row>,
  context: Context,
): Table {
  const cells = Object.values(columns);
  return {
    title,
    columns: Object.keys(columns),
    rows: rows.map((row) => cells.map((cell) => toCell(cell(row, context)))),
  };
}

/** Without the columns in which no row has anything. */
export function withoutBlankColumns(table: Table): Table {
  const isUsed = table.columns.map((_, index) => table.rows.some((row) => row[index]?.text));
  const used = <Item>(items: Item[]): Item[] => items.filter((_, index) => isUsed[index]);
  return { ...table, columns: used(table.columns), rows: table.rows.map(used) };
}

/** Columns that each show one field. */
export const fields = (paths: Record<string, string>): Columns =>
  Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, (row: Resource) => row.at(path)]));

/** 'Deployment/web', from the keys of a reference. */
export const slashed = (reference: Field, ...keys: string[]): string =>
  keys.flatMap((key) => reference.key(key).text ?? []).join('/');
