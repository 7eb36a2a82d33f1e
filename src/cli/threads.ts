import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { type MessagePort, Worker } from 'node:worker_threads';
import { type Endpoint, expose, type Remote, wrap } from 'comlink';
import { readerService } from '../analysis/analysis';
import type { ReaderService, ReadingThread } from '../analysis/reading/reader-service';
import { abortable } from '../archive/abortable';
import type { ByteSource } from '../archive/byte-source';
import { type InflateService, inflateService } from '../archive/inflate-service';
import type { Inflation } from '../archive/member';
import { remoteInflation } from '../archive/remote-inflation';
import { readingThreadsFor } from '../model/reading-threads';

export interface Threads {
  inflation?: Inflation;
  startReaders?: (sources: ByteSource[]) => ReadingThread[];
}

interface Assignment {
  job: 'inflate' | 'read';
  port: MessagePort;
}

export const serveThread = ({ job, port }: Assignment): void =>
  expose(job === 'inflate' ? inflateService : readerService(), port as unknown as Endpoint);

/** Runs `work` with further threads, which start only if they are used. `entry` calls `serveThread`. */
export async function withThreads<Result>(
  entry: URL,
  work: (threads: Threads) => Promise<Result>,
): Promise<Result> {
  const workers: Worker[] = [];

  function start<Service>(job: Assignment['job']): [service: Remote<Service>, stopped: AbortSignal] {
    const { port1, port2 } = new MessageChannel();
    const port = port2 as unknown as MessagePort;
    const stopped = new AbortController();
    // Every message under way listens to it.
    setMaxListeners(0, stopped.signal);
    const worker = new Worker(entry, { workerData: { job, port }, transferList: [port] });
    worker.on('error', () => stopped.abort(new Error('the thread that was to read it has stopped.')));
    workers.push(worker);
    return [wrap<Service>(port1), stopped.signal];
  }

  function startReader(): ReadingThread {
    const [service, stopped] = start<ReaderService>('read');
    return (batch) => abortable(service.read(batch), stopped);
  }

  let inflation: Inflation | undefined;
  try {
    return await work({
      inflation: (packed, format) =>
        (inflation ??= remoteInflation(...start<InflateService>('inflate')))(packed, format),
      startReaders: (sources) =>
        Array.from({ length: readingThreadsFor(sources, availableParallelism()) }, startReader),
    });
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
