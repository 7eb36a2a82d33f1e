import { abortable } from '../archive/abortable';
import { messageOf } from '../archive/errors';
import { readAhead } from '../archive/read-ahead';
import { filterWords } from '../model/literal';
import type { Problem } from '../model/report';
import { totalSize } from '../model/total-size';
import type { Batch, Matched, Matches, Pattern } from './line-matcher';
import type { FileId, FileInfo, Files } from './types';

export interface SearchQuery extends Pattern {
  /** Words that a path must all contain, in any case. '*' stands for anything, and '-word' excludes. */
  path?: string;
  /** Only these files. */
  files?: FileId[];
  /** The search stops after the file that brings the listed lines to this many. */
  maxHits?: number;
}

export interface FileMatches extends Matches {
  path: string;
}

export interface SearchUpdate {
  /** Files that were finished since the last update. Each comes once. */
  found: FileMatches[];
  searchedBytes: number;
  totalBytes: number;
}

export interface SearchOptions {
  onUpdate: (update: SearchUpdate) => void;
  signal?: AbortSignal;
  /** How long the pattern may take over about a megabyte before it is given up as runaway. */
  patienceMs?: number;
}

export interface SearchSummary {
  outcome: 'complete' | 'capped' | 'cancelled' | 'too-slow';
  filesInScope: number;
  matchingFiles: number;
  matchingLines: number;
  /** Files that could not be read again. */
  problems: Problem[];
}

const MAX_HITS = 5000;
const PATIENCE_MS = 10_000;
const UPDATE_INTERVAL_MS = 80;
const BATCH_SIZE = 2 ** 20;
const FILES_PER_BATCH = 32;
const BATCHES_AHEAD = 6;

/** Reads here and matches through `match`, which may be another thread: the two then run side by side. */
export async function search(
  files: Files,
  query: SearchQuery,
  match: (batch: Batch) => Promise<Matched>,
  { onUpdate, signal, patienceMs = PATIENCE_MS }: SearchOptions,
): Promise<SearchSummary> {
  const scope = inScope(files, query);
  const failures = new Map<string, string>();
  const summary = { filesInScope: scope.length, matchingFiles: 0, matchingLines: 0 };
  const totalBytes = totalSize(scope);
  const found: FileMatches[] = [];
  const spare: ArrayBuffer[] = [];
  const stop = new AbortController();
  const cancel = (): void => stop.abort('cancelled');
  let [searchedBytes, listed, updatedAt] = [0, 0, -Infinity];

  const collect = async ({ answer, bytes }: { answer: Promise<Matched>; bytes: number }): Promise<void> => {
    const timer = setTimeout(() => stop.abort('too-slow'), patienceMs);
    const { matches, buffer } = await abortable(answer, stop.signal).finally(() => clearTimeout(timer));
    spare.push(buffer);
    searchedBytes += bytes;
    for (const file of matches) {
      if (listed >= (query.maxHits ?? MAX_HITS)) stop.abort('capped');
      stop.signal.throwIfAborted();
      found.push({ ...file, path: files.info(file.file).path });
      listed += file.hits.length;
      summary.matchingFiles++;
      summary.matchingLines += file.count;
    }
    if (performance.now() - updatedAt < UPDATE_INTERVAL_MS) return;
    updatedAt = performance.now();
    onUpdate({ found: found.splice(0), searchedBytes, totalBytes });
  };

  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  try {
    const pending: Parameters<typeof collect>[0][] = [];
    const batches = readAhead(plannedBatches(scope), BATCHES_AHEAD, (pieces) =>
      readBatch(files, pieces, spare.pop() ?? new ArrayBuffer(BATCH_SIZE), failures),
    );
    for await (const batch of batches) {
      const bytes = batch.pieces.reduce((sum, piece) => sum + piece.length, 0);
      const answer = match(batch);
      answer.catch(() => undefined);
      pending.push({ answer, bytes });
      for (const oldest of pending.splice(0, pending.length - BATCHES_AHEAD)) await collect(oldest);
    }
    for (const oldest of pending) await collect(oldest);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
  onUpdate({ found, searchedBytes, totalBytes });
  const problems = [...failures].map(([path, message]) => ({ path, message }));
  return { outcome: stop.signal.reason ?? 'complete', ...summary, problems };
}

function inScope(files: Files, query: SearchQuery): FileInfo[] {
  const words = filterWords(query.path);
  const isWanted = (path: string): boolean =>
    words.every((word) => (/^-./.test(word) ? !contains(path, word.slice(1)) : contains(path, word)));
  // In the order of their ids, files are read through their archive from start to end.
  const candidates = query.files?.toSorted((a, b) => a - b).map((id) => files.info(id)) ?? files.list();
  return candidates.filter((file) => !file.isBinary && isWanted(file.path.toLowerCase()));
}

function contains(path: string, word: string): boolean {
  let from = 0;
  return word.split('*').every((part) => {
    const at = path.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}

type Stretch = Batch['pieces'][number] & { offset: number };

function* plannedBatches(scope: FileInfo[]): Generator<Stretch[]> {
  let [stretches, start]: [Stretch[], number] = [[], 0];
  for (const { id, size } of scope) {
    for (let offset = 0; offset < size;) {
      const length = Math.min(size - offset, BATCH_SIZE - start);
      stretches.push({ file: id, offset, start, length, isLast: offset + length === size });
      offset += length;
      start += length;
      if (start < BATCH_SIZE && stretches.length < FILES_PER_BATCH) continue;
      yield stretches;
      [stretches, start] = [[], 0];
    }
  }
  if (stretches.length > 0) yield stretches;
}

async function readBatch(
  files: Files,
  pieces: Stretch[],
  buffer: ArrayBuffer,
  problems: Map<string, string>,
): Promise<Batch> {
  await Promise.all(
    pieces.map(async (piece) => {
      const { file, offset, start, length } = piece;
      const room = new Uint8Array(buffer, start, length);
      try {
        const bytes = await files.readBytes(file, offset, length, room);
        if (bytes.buffer !== buffer) room.set(bytes);
      } catch (error) {
        problems.set(files.info(file).path, messageOf(error));
        piece.length = 0;
      }
    }),
  );
  return { buffer, pieces };
}
