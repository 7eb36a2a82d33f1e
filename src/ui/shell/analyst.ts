import { proxy, transfer, wrap, type Remote } from 'comlink';
import type { AnalysisWorker, DroppedFile, Opened } from '../../../workers/analysis';
import InlineWorker from '../../../workers/analysis?worker&inline';
import type { InflatingWorker } from '../../../workers/inflate';
import InflateWorker from '../../../workers/inflate?worker&inline';
import { type holdForLife, watchForEnd } from '../../../workers/lifeline';
import type { Progress } from '../../files/types';
import { readingThreadsFor } from '../../model/reading-threads';

/** Posting a large folder's files at once would hold up the page. */
const FILES_PER_MESSAGE = 250;

function end(worker: Worker): void {
  // Comlink holds the worker for as long as its proxy lives, and this handler holds the proxy.
  worker.onerror = null;
  worker.terminate();
}

/** One analysis worker and those that help it. Stopping it frees all that it read. */
export class Analyst {
  readonly remote: Remote<AnalysisWorker>;
  /** The analysis worker, its inflater, and then its readers. */
  readonly #workers: Worker[] = [];
  readonly #onDeath: (reason: string) => void;

  /** Calls to a worker that has died or was stopped are never answered, so `onDeath` must end the wait. */
  constructor(onDeath: (reason: string) => void) {
    this.#onDeath = onDeath;
    this.remote = this.#startAnalysis('analysis');
    this.#startInflater();
  }

  get isStopped(): boolean {
    return this.#workers.length === 0;
  }

  #keep(worker: Worker, remote: { holdForLife: typeof holdForLife }, onEnd: (reason?: string) => void): void {
    const ended = (reason?: string): void => {
      if (this.#workers.includes(worker)) onEnd(reason);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      ended(event.message);
    };
    watchForEnd(remote, ended);
    this.#workers.push(worker);
  }

  #startAnalysis(name: string): Remote<AnalysisWorker> {
    const worker = new InlineWorker({ name });
    const remote = wrap<AnalysisWorker>(worker);
    this.#keep(worker, remote, (reason) => {
      this.stop();
      this.#onDeath(reason || 'The browser gave no reason.');
    });
    return remote;
  }

  /** Were it the analysis worker's child, Chromium would now and then fail to end the two, and keep the bundle. */
  #startInflater(): void {
    const worker = new InflateWorker({ name: 'inflater' });
    const inflater = wrap<InflatingWorker>(worker);
    this.#keep(worker, inflater, () => void this.remote.loseInflater());
    const { port1, port2 } = new MessageChannel();
    void inflater.beInflater(transfer(port1, [port1]));
    void this.remote.addInflater(transfer(port2, [port2]));
  }

  async add(files: DroppedFile[], onProgress: (progress: Progress) => void): Promise<Opened> {
    if (this.isStopped) throw new Error('The analysis was stopped.');
    const readable = files.flatMap((dropped) => ('file' in dropped ? [dropped.file] : []));
    for (let left = readingThreadsFor(readable, navigator.hardwareConcurrency); left > 0; left--)
      this.#startReader();
    for (let start = 0; start < files.length; start += FILES_PER_MESSAGE) {
      await this.remote.stage(files.slice(start, start + FILES_PER_MESSAGE));
    }
    return this.remote.analyse(proxy(onProgress)).finally(() => this.#stopReaders());
  }

  /** The page starts them because only it has their code, which is the analysis worker's own. */
  #startReader(): void {
    const { port1, port2 } = new MessageChannel();
    void this.#startAnalysis('reader').beReader(transfer(port1, [port1]));
    void this.remote.addReader(transfer(port2, [port2]));
  }

  #stopReaders(): void {
    this.#workers.splice(2).forEach(end);
  }

  stop(): void {
    this.#workers.splice(0).forEach(end);
  }
}
