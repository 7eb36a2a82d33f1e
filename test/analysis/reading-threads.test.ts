import { expose, wrap } from 'comlink';
import { expect, onTestFinished, test } from 'vitest';
import { samples } from '../../sample-bundles';
import { Analysis, readerService } from '../../src/analysis/analysis';
import { bytesSource } from '../../src/archive/byte-source';
import { readingThreadsFor } from '../../src/model/reading-threads';
import { logText, tar } from '../support/packing';

/** A reader behind a real message channel. `failsAt` is the number of the first batch that it loses. */
function thread(failsAt = Infinity) {
  const { port1, port2 } = new MessageChannel();
  expose(readerService(), port1);
  onTestFinished(() => port1.close());
  const seen = { batches: 0, sent: new Set(), answered: 0, mostAtOnce: 0, started: undefined };
  let atOnce = 0;
  const service = wrap(port2);
  async function read(batch) {
    for (const { file } of batch.stretches) seen.sent.add(file.path);
    if (seen.batches++ === failsAt) throw new Error('It stopped.');
    seen.mostAtOnce = Math.max(seen.mostAtOnce, ++atOnce);
    const answer = await service.read(batch);
    atOnce--;
    seen.answered += answer.files.length;
    return answer;
  }
  return { seen, read: (batch) => (seen.started = read(batch)) };
}

/** The input is slow enough for the threads to be ready. */
function analyse(bytes, threads = []) {
  const source = bytesSource(bytes);
  let started;
  const read = async (offset, length) => {
    await (started ??= Promise.all(threads.map(({ seen }) => seen.started)));
    return source.read(offset, length);
  };
  const readers = threads.map(({ read }) => read);
  return new Analysis().add([{ path: 'bundle', source: { size: bytes.length, read } }], undefined, readers);
}

test.each(samples.map((sample) => [sample.id, sample]))('%s gives the same report', async (_, sample) => {
  const bytes = sample.generate();
  const helper = thread();
  expect(await analyse(bytes, [helper])).toEqual(await analyse(bytes));
  if (!sample.fileName.endsWith('.txt')) expect(helper.seen.answered).toBeGreaterThan(0);
});

const EVICTION =
  'error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod\'s disruption budget.\n';
const NODES = 'NAME   STATUS     ROLES    AGE   VERSION\nn1     NotReady   <none>   9d    v1.30.2\n';
const filler = logText(20_000);
const large = tar({
  'a/first.log': filler.repeat(Math.ceil(2 ** 25 / filler.length)) + EVICTION.repeat(3),
  'a/nodes.log': NODES,
  'a/second.log': filler + EVICTION.replace('db-0', 'db-1'),
});

test('a long log is sent in parts, only so far ahead, and cited at the same line', async () => {
  const threads = [thread(), thread()];
  const report = await analyse(large, threads);
  expect(JSON.stringify(report)).toContain('db-0');
  expect(report).toEqual(await analyse(large));
  expect(threads[0].seen.batches).toBeGreaterThan(30);
  expect(threads[0].seen.mostAtOnce).toBeLessThan(20);
  expect(threads[1].seen.sent).toContain('bundle!/a/second.log');
});

test('a table, whose objects cannot be posted, is read again here', async () => {
  const [helper, bytes] = [thread(), tar({ 'a/nodes.log': NODES })];
  const report = await analyse(bytes, [helper]);
  expect(helper.seen).toMatchObject({ sent: new Set(['bundle!/a/nodes.log']), answered: 0 });
  expect(report.clusters[0].objects).toBe(1);
});

test('a batch that a thread loses costs nothing', async () => {
  expect(await analyse(large, [thread(3)])).toEqual(await analyse(large));
});

test('a small drop, or a machine with no core to spare, gets no thread', () => {
  expect(readingThreadsFor([{ size: 2 ** 20 }], 16)).toBe(0);
  expect(readingThreadsFor([{ size: 2 ** 34 }], 2)).toBe(0);
  expect(readingThreadsFor([{ size: 2 ** 34 }], 64)).toBe(3);
});
