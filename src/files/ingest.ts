import { sliceSource } from '../archive/byte-source';
import type { Chunks } from '../archive/chunk-reader';
import { Damage, lossFrom } from '../archive/errors';
import { KeptSource } from '../archive/kept-source';
import { LIMITS, type Limits } from '../archive/limits';
import type { Content, Inflation, OpenContent } from '../archive/member';
import { readAhead } from '../archive/read-ahead';
import { Unpacker, type Place, type Visitor } from '../archive/unpack';
import { isDroppedAlone } from '../model/path';
import { totalSize } from '../model/total-size';
import { DroppedFile } from './dropped-file';
import {
  detectEncoding,
  hasBareReturns,
  markLength,
  SAMPLED_BYTES,
  toUtf8,
  withLineFeeds,
  type Encoding,
} from './encoding';
import { arrangeInputs } from './inputs';
import { LineIndex } from './line-index';
import { ProblemList } from './problem-list';
import type { FileStore } from './store';
import type { FileInfo, Ingested, InputFile, Progress, TextConsumer } from './types';

export interface IngestOptions {
  /** Called at most ten times a second, and at the end. */
  onProgress?: (progress: Progress) => void;
  limits?: Partial<Limits>;
  /** Inflates large dropped files on another thread: see `remoteInflation`. */
  inflation?: Inflation;
}

type ConsumerFor = (file: FileInfo) => TextConsumer | undefined;

const FILES_AHEAD = 32;
const PROGRESS_INTERVAL_MS = 100;
const UNKNOWN =
  'It is neither text nor an archive that Holdup knows. If it is part of a split archive, add all the parts together.';

/** One pass over a drop. Every file joins the store, and each text file goes through its consumer. */
export async function ingest(
  inputs: InputFile[],
  store: FileStore,
  consumerFor: ConsumerFor,
  options: IngestOptions = {},
): Promise<Ingested> {
  store.meter.limits = { ...LIMITS, ...options.limits };
  return new Pass(store, consumerFor, options).run(await arrangeInputs(inputs, store));
}

class Pass implements Visitor {
  private readonly problems = new ProblemList();
  private total = 0;
  private finishedBytes = 0;
  private current?: DroppedFile;
  private reportedAt = -Infinity;

  constructor(
    private readonly store: FileStore,
    private readonly consumerFor: ConsumerFor,
    private readonly options: IngestOptions,
  ) {}

  async run(inputs: InputFile[]): Promise<Ingested> {
    const { cache, meter } = this.store;
    const unpacker = new Unpacker(this, { cache, meter, inflation: this.options.inflation });
    this.total = totalSize(inputs.map(({ source }) => source));
    const prefetched = readAhead(inputs, FILES_AHEAD, async (input) => {
      const source = new DroppedFile(input.source, cache);
      await source.prefetch().catch(() => undefined);
      return { place: { path: input.path, modifiedAt: input.modifiedAt }, source };
    });
    for await (const { place, source } of prefetched) {
      this.current = source;
      meter.startInput(() => source.bytesRead);
      try {
        meter.countEntry();
        await unpacker.unpack(place, { source, chunks: source.chunks(), isDirect: true });
      } catch (error) {
        this.problem(place.path, error);
      }
      this.current = undefined;
      this.finishedBytes += source.size;
      if (meter.isSpent) break;
    }
    this.reportProgress(0);
    return this.problems.result();
  }

  claim(path: string): string {
    return this.store.claim(path);
  }

  link(path: string, target: string): void {
    this.store.link(path, target);
  }

  problem(path: string, error: unknown): void {
    this.problems.add(path, error);
  }

  async file({ path, modifiedAt }: Place, content: OpenContent): Promise<void> {
    const head = await content.chunks.peek(SAMPLED_BYTES);
    if (head.length === 0) content.chunks.raiseFailure();
    const encoding = detectEncoding(head);
    const text = this.asUtf8(content, encoding, markLength(head));
    // In a bundle's logs, a carriage return alone is a progress bar's.
    const needsFeeds = encoding === 'utf-8' && isDroppedAlone(path) && hasBareReturns(head);
    const { chunks, source } = needsFeeds ? this.kept(withLineFeeds(text.chunks)) : text;
    const index = new LineIndex();
    const info = this.store.add({ path, modifiedAt, isBinary: encoding === 'binary' }, source, index);
    await this.consume(info, chunks, index);
    // Bundles hold binary files as a matter of course, but one dropped by itself was meant to be read.
    if (info.isBinary && isDroppedAlone(info.path)) this.problem(info.path, new Damage(UNKNOWN, 'nothing'));
  }

  private kept(chunks: Chunks): Content {
    const source = new KeptSource(this.store.cache, this.store.meter);
    return { source, chunks: source.record(chunks) };
  }

  private asUtf8({ chunks, source }: OpenContent, encoding: Encoding, mark: number): Content {
    if (encoding === 'utf-16le' || encoding === 'utf-16be') return this.kept(toUtf8(chunks, encoding));
    chunks.advance(mark);
    return { chunks, source: mark ? sliceSource(source, mark) : source };
  }

  private async consume(info: FileInfo, chunks: Chunks, index: LineIndex): Promise<void> {
    let consumer: TextConsumer | undefined;
    // A consumer that throws costs the analysis of its file, which can still be opened and searched.
    const fenced = (call: () => unknown): unknown => {
      try {
        return call();
      } catch (error) {
        consumer = undefined;
        return this.problem(info.path, error);
      }
    };
    if (!info.isBinary) fenced(() => (consumer = this.consumerFor(info)));
    try {
      for await (const chunk of chunks) {
        if (chunk.length === 0) continue;
        this.store.meter.countUnpacked(chunk.length);
        const line = index.nextLine;
        index.append(chunk);
        info.size = index.size;
        info.lines = info.isBinary ? 0 : index.lines;
        const backlog = fenced(() => consumer?.write(chunk, line));
        if (backlog) await backlog;
        this.reportProgress(PROGRESS_INTERVAL_MS);
      }
    } catch (error) {
      info.isCut = lossFrom(error) === 'rest';
      throw error;
    } finally {
      fenced(() => consumer?.end());
    }
  }

  private reportProgress(interval: number): void {
    const { onProgress } = this.options;
    if (!onProgress || performance.now() - this.reportedAt < interval) return;
    this.reportedAt = performance.now();
    onProgress({
      read: this.finishedBytes + (this.current?.bytesRead ?? 0),
      total: this.total,
      unpacked: this.store.meter.unpacked,
      files: this.store.list().length,
    });
  }
}
