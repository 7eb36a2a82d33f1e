import { lastPassing } from '../../archive/block-source';
import { startsWithStamp } from '../../readers/logs/line';
import { type Severity, severityOf, shapeOf } from './line-traits';

export interface Filter {
  /** Hides lines below this level. */
  least?: Severity;
  /** Shows a run of repeats as its first line. */
  isFolded?: boolean;
  /** A line that is shown whatever its level. */
  keep?: number;
}

const LONGEST_LOOP = 8;

/** The lines of a file that a filter leaves, as rows. It is given every line in order. */
export class Selection {
  private readonly lines: number[] = [];
  private readonly runLengths = new Map<number, number>();
  private severity?: Severity;
  /** The last lines offered, newest first. For each distance back, how many lines in a row have matched. */
  private recent: { shape?: string; row: number }[] = [];
  private streaks: number[] = [];

  constructor(private readonly filter: Filter) {}

  get length(): number {
    return this.lines.length;
  }

  offer(text: string, line: number): undefined {
    const { least, isFolded, keep } = this.filter;
    if (least) {
      // A line with no stamp, as in a stack trace, goes with the one above.
      this.severity =
        severityOf(text) ?? (this.severity && !startsWithStamp(text) ? this.severity : undefined);
      if (this.severity !== 'error' && this.severity !== least && line !== keep) return;
    }
    const shape = isFolded && line !== keep ? shapeOf(text) : undefined;
    const repeated = isFolded ? this.rowRepeatedBy(shape) : undefined;
    if (repeated === undefined) this.lines.push(line);
    else this.runLengths.set(repeated, (this.repeatsAt(repeated) ?? 1) + 1);
    if (isFolded)
      this.recent = [{ shape, row: repeated ?? this.length - 1 }, ...this.recent.slice(0, LONGEST_LOOP - 1)];
  }

  /** A retry loop logs a few lines over and over. It is folded once two whole rounds show that it is a loop. */
  private rowRepeatedBy(shape: string | undefined): number | undefined {
    this.streaks = this.recent.map((earlier, back) =>
      shape !== undefined && shape === earlier.shape ? (this.streaks[back] ?? 0) + 1 : 0,
    );
    return this.recent[this.streaks.findIndex((streak, back) => streak > (back === 0 ? 0 : back + 1))]?.row;
  }

  linesFrom(row: number, count: number): number[] {
    return this.lines.slice(row, row + count);
  }

  repeatsAt(row: number): number | undefined {
    return this.runLengths.get(row);
  }

  /** The row of this line or, if it is hidden, of the nearest one above. */
  rowOf(line: number): number {
    return Math.max(
      0,
      lastPassing(this.lines, (shown) => shown <= line),
    );
  }

  has(line: number): boolean {
    return this.lines[this.rowOf(line)] === line;
  }
}
