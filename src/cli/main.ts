#!/usr/bin/env node
import { isMainThread, workerData } from 'node:worker_threads';
import { run } from './run';
import { serveThread, withThreads } from './threads';

if (isMainThread) {
  // `holdup bundle | head` closes the pipe early, which is no error.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    process.stderr.write(`holdup: Cannot write the output: ${error.message}\n`);
    process.exit(2);
  });
  process.exitCode = await withThreads(new URL(import.meta.url), (threads) =>
    run(process.argv.slice(2), process, threads),
  );
} else serveThread(workerData);
