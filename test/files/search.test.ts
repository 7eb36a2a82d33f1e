import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { zlib } from '../../src/archive/bundled-zlib';
import { bytesSource } from '../../src/archive/byte-source';
import { ingest } from '../../src/files/ingest';
import { compilePattern, LineMatcher } from '../../src/files/line-matcher';
import { search } from '../../src/files/search';
import { FileStore } from '../../src/files/store';
import { ingested, problem } from '../support/ingested';
import { inputsOf } from '../support/inputs';
import { logText, tar, zip } from '../support/packing';

async function searchIn(store, query, { match = undefined, ...options } = {}) {
  const matcher = new LineMatcher(query);
  const updates = [];
  const summary = await search(store, query, match ?? (async (batch) => matcher.match(batch)), {
    onUpdate: (update) => updates.push(update),
    ...options,
  });
  const found = updates.flatMap((update) => update.found);
  const places = found.flatMap(({ path, hits }) => hits.map((hit) => `${path}:${hit.line}`));
  return { ...summary, updates, found, places };
}

const searched = async (files, query, options = {}) =>
  searchIn((await ingested(files)).store, query, options);
const never = () => new Promise(() => undefined);

const FILES = {
  'ns/shop/web.log': 'started\r\nError: a.b (x)\r\nerror: aXb\r\n',
  'ns/shop/web.yaml': 'kind: Pod\nerror',
  'ns/bank/db.log': 'é error error\n',
  image: '\x89PNG error',
};

test.each([
  [{ text: 'error', path: 'log' }, ['ns/shop/web.log:2', 'ns/shop/web.log:3', 'ns/bank/db.log:1']],
  [{ text: 'Error', matchCase: true }, ['ns/shop/web.log:2']],
  [{ text: 'a.b (x' }, ['ns/shop/web.log:2']],
  [{ text: 'a.b$', isRegex: true }, ['ns/shop/web.log:3']],
  [{ text: 'Pod\\s+error', isRegex: true }, []],
  [{ text: 'error', path: 'SHOP/*.yaml' }, ['ns/shop/web.yaml:2']],
  [{ text: 'error', path: 'ns -shop' }, ['ns/bank/db.log:1']],
  [{ text: 'error', files: [2, 1] }, ['ns/shop/web.yaml:2', 'ns/bank/db.log:1']],
  [{ text: 'PNG' }, []],
])('%o finds its lines', async (query, places) => {
  const files = { ...FILES, image: Buffer.from(FILES.image, 'latin1') };
  expect(await searched(files, query)).toMatchObject({ places, outcome: 'complete' });
});

test('a hit has its column and what surrounds it', async () => {
  const { found } = await searched(
    { a: `${'é'.repeat(3_000_000)}Needle${'y'.repeat(999)}\n` },
    { text: 'needle' },
  );
  expect(found[0].hits).toEqual([
    { line: 1, column: 3_000_001, before: 'é'.repeat(80), match: 'Needle', after: 'y'.repeat(200) },
  ]);
});

test('lines are counted right wherever the pieces end', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '\n', '\r\n'), maxLength: 60 });
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 9 }), (content, size) => {
      const matcher = new LineMatcher({ text: '^a.*é$', isRegex: true });
      const bytes = new TextEncoder().encode(content);
      const lines = [];
      for (let offset = 0; offset < bytes.length; offset += size) {
        const { buffer, length } = bytes.slice(offset, offset + size);
        const { matches } = matcher.match({
          buffer,
          pieces: [{ file: 0, start: 0, length, isLast: offset + size >= bytes.length }],
        });
        lines.push(...matches.flatMap((file) => file.hits.map((hit) => hit.line)));
      }
      expect(lines).toEqual(
        content.split(/\r?\n/).flatMap((line, index) => (/^a.*é$/.test(line) ? [index + 1] : [])),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('results stream in by file, with every match counted and the first ones listed', async () => {
  const files = { t: gzipSync(tar({ a: logText(10), b: logText(150_000), c: 'none' }), { level: 1 }) };
  const { updates, found, matchingLines } = await searched(files, { text: 'synced', maxHitsPerFile: 20 });
  expect(found.map(({ path, count, hits }) => [path, count, hits.length])).toEqual([
    ['t!/a', 10, 10],
    ['t!/b', 150_000, 20],
  ]);
  expect(matchingLines).toBe(150_010);
  expect(updates[0].found).toHaveLength(1);
  expect(updates[0].searchedBytes).toBeLessThan(updates[0].totalBytes);
  expect(updates.at(-1).searchedBytes).toBe(updates[0].totalBytes);
});

test('it is capped only when there is more to list', async () => {
  const files = { a: 'x\nx\n', b: 'x\nx\n', c: 'x\n' };
  expect(await searched(files, { text: 'x', maxHits: 3 })).toMatchObject({
    outcome: 'capped',
    matchingFiles: 2,
  });
  expect(await searched(files, { text: 'x', maxHits: 5 })).toMatchObject({
    outcome: 'complete',
    matchingFiles: 3,
  });
});

test('a matcher that never answers can be cancelled, or is given up', async () => {
  const cancel = new AbortController();
  const match = () => (cancel.abort(), never());
  expect((await searched(FILES, { text: 'x' }, { match, signal: cancel.signal })).outcome).toBe('cancelled');
  expect((await searched(FILES, { text: 'x' }, { match: never, patienceMs: 1 })).outcome).toBe('too-slow');
});

test('a file that has gone is listed, and the rest is searched', async () => {
  const a = bytesSource(Buffer.from('x'));
  const { store } = await ingested({ a, b: 'x' });
  a.read = () => Promise.reject(new Error('gone'));
  expect(await searchIn(store, { text: 'x' })).toMatchObject({
    places: ['b:1'],
    problems: [problem('a', /moved/)],
  });
});

test('a bad pattern is explained', () => {
  expect(() => compilePattern({ text: '(a', isRegex: true })).toThrow(
    'That is not a valid regular expression: Unterminated group.',
  );
  expect(() => compilePattern({ text: '' })).toThrow('nothing to search for');
});

test('hundreds of zip members are searched with one inflater at a time', async () => {
  const members = Object.fromEntries(
    Array.from({ length: 300 }, (_, index) => [`f${index}`, `needle ${index}\n`]),
  );
  const store = new FileStore();
  await ingest(inputsOf({ z: zip({ ...members, inner: zip(members) }) }), store, () => undefined);
  const [taken, given] = [vi.spyOn(zlib, 'acquire'), vi.spyOn(zlib, 'release')];
  const query = { text: 'needle' };
  const matcher = new LineMatcher(query);
  const summary = await search(store, query, async (batch) => matcher.match(batch), {
    onUpdate: () => undefined,
  });
  expect(summary).toMatchObject({ matchingFiles: 600, problems: [] });
  expect(taken.mock.calls.length).toBeGreaterThan(599);
  const [takings, givings] = [taken, given].map(({ mock }) => mock.invocationCallOrder);
  expect(takings.slice(1).every((order, index) => order > givings[index])).toBe(true);
});
