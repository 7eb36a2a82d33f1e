import { concatenate, viewOf } from '../../archive/byte-source';
import { countNewlines, NEWLINE, newlineFrom } from '../../files/line-index';
import { decode } from '../../model/encodings';
import { append } from '../../model/multimap';
import { parseLogLine } from '../../readers/logs/line';
import { excerptAround, LONGEST_EXCERPT } from '../excerpt';
import type { LiteralMatcher } from './literal-matcher';
import { capturesIn, REACH } from './match';
import { messageHash } from './message-hash';
import { type Mark, type Run, SignalRuns } from './runs';
import { type Signal, tellsOfTrouble } from './signal';

const BATCH = 256 * 1024;
const LONGEST_CARRY = 8 * 2 ** 20;
const STAMP_LENGTH = 120;
const KEPT_IN_A_FLOOD = 16;
// Each costs a run of the pattern, so this bounds what one line of many megabytes can cost.
const MOST_IN_A_LINE = 64;

/** A literal at `at`, in the line from `start` to `end`. */
interface Spot {
  at: number;
  start: number;
  end: number;
}

const isLong = ({ start, end }: Spot): boolean => end - start > 2 * REACH;

function textOf(bytes: Uint8Array, spot: Spot): string {
  const { at, start, end } = spot;
  if (!isLong(spot)) return decode(bytes, start, end).replace(/\r$/, '');
  const from = Math.max(start, at - REACH);
  const stamp = from > start + STAMP_LENGTH ? `${decode(bytes, start, start + STAMP_LENGTH)} … ` : '';
  return stamp + decode(bytes, stamp ? from : start, Math.min(end, at + REACH));
}

function markOf(bytes: Uint8Array, spot: Spot, line: number): Mark {
  const text = textOf(bytes, spot);
  if (spot.end - spot.start <= LONGEST_EXCERPT) return { line, text, excerpt: text };
  const before = decode(bytes, spot.start, spot.at);
  const near = before.slice(-LONGEST_EXCERPT);
  const after = decode(bytes, spot.at, Math.min(spot.end, spot.at + 4 * LONGEST_EXCERPT + 4)).replace(
    /\r$/,
    '',
  );
  const excerpt = structuredClone(excerptAround(near + after, near.length));
  return { line, text, excerpt, column: before.length + 1 };
}

/** Finds signals in one log as it streams past, and keeps a bounded summary of them. */
export class LogScanner {
  private readonly bySignal = new Map<Signal, SignalRuns>();
  private carry: Uint8Array[] = [];
  private carried = 0;
  private carryLine = 1;

  constructor(private readonly matcher: LiteralMatcher) {}

  /** `line` is the number of the line that the chunk starts on. */
  write(chunk: Uint8Array, line: number): void {
    let [start, nextLine] = [0, line];
    if (this.carried > 0) {
      start = chunk.indexOf(NEWLINE) + 1;
      this.keep(chunk.subarray(0, start || chunk.length));
      if (start > 0 || this.carried > LONGEST_CARRY) this.scanCarry();
      if (start === 0) return;
      nextLine++;
    }
    const end = Math.max(start, chunk.lastIndexOf(NEWLINE) + 1);
    while (start < end) {
      const stop = start + BATCH >= end ? end : chunk.indexOf(NEWLINE, start + BATCH) + 1;
      nextLine = this.scanLines(chunk.subarray(start, stop), nextLine);
      start = stop;
    }
    this.carryLine = nextLine;
    this.keep(chunk.subarray(end));
  }

  end(): Run[] {
    this.scanCarry();
    return [...this.bySignal.values()].flatMap((runs) => runs.all);
  }

  private keep(part: Uint8Array): void {
    if (part.length > 0) this.carry.push(part.slice());
    this.carried += part.length;
  }

  private scanCarry(): void {
    const line = concatenate(this.carry);
    [this.carry, this.carried] = [[], 0];
    this.scanLines(line, this.carryLine);
  }

  /** Gives the number of the line after them. */
  private scanLines(bytes: Uint8Array, firstLine: number): number {
    const spots = new Map<Signal, Spot[]>();
    let [start, end] = [0, -1];
    const view = viewOf(bytes);
    this.matcher.scan(view, bytes.length, (signal, at) => {
      if (at > end) {
        // In a stuck log it is the very next line, and looking forward for its end finds that out too.
        const next = at - end < STAMP_LENGTH * 4 ? newlineFrom(view, end + 1) : -1;
        start = next > at ? end + 1 : bytes.lastIndexOf(NEWLINE, at) + 1;
        end = next > at ? next : newlineFrom(view, at);
      }
      const earlier = spots.get(signal);
      const previous = earlier?.at(-1);
      const isSeen = previous?.start === start && (!isLong(previous) || at - previous.at < REACH / 2);
      if (isSeen) return;
      // The last is always kept, as the most recent.
      if (earlier?.at(-MOST_IN_A_LINE)?.start === start) earlier.pop();
      append(spots, signal, { at, start, end });
    });

    const touched = new Map<Run, { first: Spot; last: Spot }>();
    for (const [signal, found] of spots) {
      let runs = this.bySignal.get(signal);
      if (!runs) this.bySignal.set(signal, (runs = new SignalRuns(signal)));
      for (const spot of runs.isFlooded(found.length) ? found.slice(-KEPT_IN_A_FLOOD) : found) {
        for (const run of this.runsAt(bytes, view, spot, signal, runs)) {
          run.count++;
          const range = touched.get(run);
          if (range) range.last = spot;
          else touched.set(run, { first: spot, last: spot });
        }
      }
    }
    const nextLine = this.mark(bytes, firstLine, touched);
    for (const signal of spots.keys()) this.bySignal.get(signal)?.trim();
    return nextLine;
  }

  private runsAt(bytes: Uint8Array, view: DataView, spot: Spot, signal: Signal, runs: SignalRuns): Run[] {
    const isNoise = !signal.pattern && !signal.about && !tellsOfTrouble(signal);
    const hash = isNoise ? 0 : isLong(spot) ? undefined : messageHash(bytes, view, spot.start, spot.end);
    const known = hash === undefined ? undefined : runs.recall(hash);
    if (known) return known;
    const text = textOf(bytes, spot);
    const captures = capturesIn(signal, text);
    runs.noteDecoded(captures.length > 0);
    const host =
      captures.length > 0 && !isNoise
        ? parseLogLine(text.slice(0, STAMP_LENGTH * 2), undefined).host
        : undefined;
    const found = captures.map((names) => runs.runFor(names, host));
    if (hash !== undefined) runs.remember(hash, found);
    return found;
  }

  /** Only a run's first and last lines are decoded and numbered. */
  private mark(bytes: Uint8Array, firstLine: number, touched: Map<Run, { first: Spot; last: Spot }>): number {
    const wanted = [...touched].flatMap(([run, { first, last }]) => (run.first ? [last] : [first, last]));
    const marks = new Map<Spot, Mark>();
    let [line, counted] = [firstLine, 0];
    for (const spot of [...new Set(wanted)].sort((a, b) => a.start - b.start)) {
      line += countNewlines(bytes.subarray(counted, spot.start));
      counted = spot.start;
      marks.set(spot, markOf(bytes, spot, line));
    }
    for (const [run, { first, last }] of touched) {
      run.first ??= marks.get(first);
      run.last = marks.get(last);
    }
    return line + countNewlines(bytes.subarray(counted));
  }
}
