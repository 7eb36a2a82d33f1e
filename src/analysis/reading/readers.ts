import { chunksOf } from '../../archive/chunk-reader';
import type { Catalogue } from '../../diagnosis/catalogue';
import type { Signal } from '../../diagnosis/signals/signal';
import { countNewlines } from '../../files/line-index';
import { ProblemList } from '../../files/problem-list';
import type { FileId, FileInfo, Files, Ingested, TextConsumer } from '../../files/types';
import { isDroppedAlone } from '../../model/path';
import { FileReader, type ScannedFile } from './file-reader';
import { HoldingBuffer } from './holding-buffer';
import type { PostedFile, ReadingThread } from './reader-service';
import { RemoteReader } from './remote-reader';

/** What other files give often cannot be posted back, and they would be read twice. */
const WORTH_SENDING = /\.(?:log|ya?ml|json)\b[^/]*$/;

/** Shares the files of one pass between this thread and any reading threads. Who read a file makes no difference. */
export class Readers {
  private readonly held = new HoldingBuffer();
  private readonly remotes: RemoteReader[];
  private readonly away = new Set<FileId>();
  private readonly signals: Signal[];

  constructor(
    private readonly catalogue: Catalogue,
    private readonly files: Files,
    threads: ReadingThread[],
    private readonly done: (file: ScannedFile) => void,
  ) {
    this.remotes = threads.map((thread) => new RemoteReader(thread, (file) => this.receive(file)));
    this.signals = [...catalogue.matcher.signals];
  }

  consumerFor(info: FileInfo): TextConsumer {
    const remote = this.remotes.find(({ hasRoom }) => hasRoom);
    if (!remote || isDroppedAlone(info.path) || !WORTH_SENDING.test(info.path)) return this.readerOf(info);
    this.away.add(info.id);
    return remote.consumerFor(info);
  }

  /** Waits for the other threads, and reads here what they did not answer. */
  async finish(): Promise<Ingested> {
    await Promise.all(this.remotes.map((remote) => remote.finish()));
    const problems = new ProblemList();
    for (const id of this.away) {
      const info = this.files.info(id);
      await this.readAgain(info).catch((error: unknown) => problems.add(info.path, error));
    }
    return problems.result();
  }

  private readerOf(info: FileInfo): FileReader {
    return new FileReader(info, this.catalogue, this.held, this.done);
  }

  private receive({ info: { id }, runs, ...reading }: PostedFile): void {
    this.away.delete(id);
    this.done({
      ...reading,
      info: this.files.info(id),
      runs: runs.map((run) => ({ ...run, signal: this.signals[run.signal] as Signal })),
    });
  }

  private async readAgain(info: FileInfo): Promise<void> {
    const reader = this.readerOf(info);
    const read = (offset: number, length: number): Promise<Uint8Array> =>
      this.files.readBytes(info.id, offset, length);
    let line = 1;
    for await (const chunk of chunksOf({ size: info.size, read })) {
      reader.write(chunk, line);
      line += countNewlines(chunk);
    }
    reader.end();
  }
}
