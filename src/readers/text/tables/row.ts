import type { Kind } from '../../../model/ref';
import type { Scene } from '../block';
import type { Draft } from '../draft';
import { EMPTY } from './cells';

const IS_EMPTY = new RegExp(`^(?:${EMPTY})$`);

/** A row's cells by upper-case header. Blank cells are absent. */
export class Row {
  constructor(readonly cells: Record<string, string>) {}

  /** The first of these columns that has a value. */
  text(...headers: string[]): string | undefined {
    return headers.map((header) => this.cells[header]).find((cell) => cell && !IS_EMPTY.test(cell));
  }

  number(header: string): number | undefined {
    const number = parseInt(this.text(header) ?? '');
    return Number.isNaN(number) ? undefined : number;
  }

  /** '1/2' gives 1 and 2. */
  fraction(header: string): number[] {
    return (
      /^(\d+)\/(\d+)/
        .exec(this.text(header) ?? '')
        ?.slice(1)
        .map(Number) ?? []
    );
  }
}

/** How one kind is printed, and where its cells belong in the object. */
export interface TableKind {
  kind: Kind;
  /** Sets of headers, joined by commas, that only this kind has. */
  telling?: string[];
  /** A row that only this kind has, for when neither the header nor a command tells. */
  tellingRow?: RegExp;
  /** Sets of headers that mean this kind unless a command says otherwise. */
  suggestive?: string[];
  /** Its columns, for rows without a header. '?' marks those that may be blank or absent. */
  layouts?: string[];
  /** Layouts whose rows look like no other text, and are read even where nothing hints at the kind. */
  tellingLayouts?: string[];
  /** Patterns for its cells, where they are narrower than in other tables. */
  cells?: Record<string, string>;
  /** Header to field. Numbers and booleans are converted where the path ends in '#'. */
  fields?: Record<string, string>;
  /** Header to the type of the condition whose status it shows. */
  conditions?: Record<string, string>;
  fill?(row: Row, draft: Draft, scene: Scene): void;
}

export const truth = (isTrue: boolean): string => (isTrue ? 'True' : 'False');

/** 'a=1,b=2'. Selector expressions are left out. */
export function labelsIn(text: string | undefined): Record<string, string> | undefined {
  const pairs = [...(text ?? '').matchAll(/(?:^|[,\s])([\w./-]+)=([\w.-]*)(?=$|[,\s])/g)];
  return pairs.length > 0
    ? Object.fromEntries(pairs.map(([, key = '', value = '']) => [key, value]))
    : undefined;
}

/** A selector that has only plain labels. One with expressions would select too much without them. */
export function selectorIn(text: string | undefined): { matchLabels: Record<string, string> } | undefined {
  const matchLabels = labelsIn(text);
  return matchLabels && Object.keys(matchLabels).length === text?.split(',').length
    ? { matchLabels }
    : undefined;
}

/** 'true' and '3' as the API has them. */
export function scalarOf(text: string): string | number | boolean {
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text;
}
