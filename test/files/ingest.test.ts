import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { blobSource, bytesSource } from '../../src/archive/byte-source';
import { ingest } from '../../src/files/ingest';
import { FileStore } from '../../src/files/store';
import { ingested, problem } from '../support/ingested';
import { inputsOf } from '../support/inputs';
import { logText, tar, zip } from '../support/packing';

const TEXT = 'kind: Pod\r\nnote: café 日本 😀\r\nmetadata:\r\n  name: web\r\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');
const noise = (length) => gzipSync(logText(length)).subarray(20, 20 + length);

describe('encodings', () => {
  test.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16LE with a mark', utf16(`\ufeff${TEXT}`)],
    ['UTF-16BE with a mark', utf16(`\ufeff${TEXT}`).swap16()],
    ['UTF-16LE', utf16(TEXT)],
    ['UTF-16BE', utf16(TEXT).swap16()],
    ['gzipped UTF-16', gzipSync(utf16(`\ufeff${TEXT}`))],
  ])('%s arrives as plain UTF-8', async (_, bytes) => {
    const { texts, store } = await ingested({ a: bytes });
    expect(texts).toEqual({ a: TEXT });
    expect(await store.readLines(0, 1, 2)).toEqual(['kind: Pod', 'note: café 日本 😀']);
  });

  test('UTF-16 survives a character that straddles two chunks', async () => {
    const text = `${'x'.repeat(2 ** 19 - 2)}😀 after`;
    expect((await ingested({ a: utf16(`\ufeff${text}`) })).texts.a === text).toBe(true);
  });

  test.each([
    ['nothing', ''],
    ['Latin-1', Buffer.from('Zugriff verweigert: Größe überschritten\n', 'latin1')],
    ['colours', '\x1b[31mE\x1b[0m\r\n'.repeat(50)],
    ['a NUL on each line', 'I0312 09:41:00 kubelet: started\0\n'.repeat(50)],
    ['a hole from rotation at its start', `${'\0'.repeat(10_000)}${logText(5)}`],
    ['a hole from a crash', `one\n${'\0'.repeat(900)}two\n`],
    ['a dumped packet', Buffer.concat([Buffer.from(logText(10)), noise(200), Buffer.from(logText(50))])],
  ])('a log with %s is text', async (_, content) => {
    expect(Object.keys((await ingested({ a: content })).texts)).toEqual(['a']);
  });

  test.each([
    ['noise', noise(3000)],
    ['a systemd journal', `LPKSHHRH${'\0'.repeat(300)}`],
    ['a table of numbers', Buffer.from(Uint32Array.from({ length: 500 }, (_, index) => index).buffer)],
  ])('%s is listed and readable, but reaches no consumer', async (_, content) => {
    const { texts, store } = await ingested({ a: content });
    expect(texts).toEqual({});
    expect(store.info(0)).toMatchObject({ isBinary: true, size: content.length, lines: 0 });
    expect(Buffer.from(await store.readBytes(0, 0, 9999))).toEqual(Buffer.from(content));
  });
});

describe('split parts', () => {
  const files = { a: logText(400), b: logText(400, 2) };
  const split = (bytes, names, size = Math.ceil(bytes.length / names.length)) =>
    Object.fromEntries(
      names.map((name, index) => [name, bytes.subarray(index * size, (index + 1) * size)]).reverse(),
    );

  test.each([
    [['m.tar.gz.aa', 'm.tar.gz.ab', 'm.tar.gz.ac'], gzipSync(tar(files))],
    [['xaa', 'xab'], gzipSync(tar(files))],
    [['f/m.zip.001', 'f/m.zip.002', 'f/m.zip.003'], zip(files, 0)],
    [Array.from({ length: 11 }, (_, index) => `m.part${index + 1}`), tar(files)],
  ])('%s are joined in order', async (names, bytes) => {
    const { texts, problems } = await ingested(split(bytes, names));
    expect(texts).toEqual({ [`${names[0]}!/a`]: files.a, [`${names[0]}!/b`]: files.b });
    expect(problems).toEqual([]);
  });

  test('a missing part shows as a cut', async () => {
    const parts = split(gzipSync(tar(files)), ['m.00', 'm.01', 'm.02', 'm.03']);
    delete parts['m.02'];
    expect((await ingested(parts)).problems).toEqual([
      problem('m.03', /all the parts/),
      problem('m.00', /cut off/),
    ]);
  });

  test.each([
    ['rotated logs', files.a, files.b.slice(0, 400)],
    ['gzipped logs', gzipSync(files.a), gzipSync('short')],
    ['a gzipped and a plain log', gzipSync(files.a), files.b.slice(0, 400)],
    ['whole tars', tar(files), tar({ c: '1' })],
  ])('%s that are numbered stay apart', async (_, first, second) => {
    const { texts, problems } = await ingested({ 'log.1': first, 'log.2': second });
    expect(Object.keys(texts).at(-1)).toMatch(/^log\.2/);
    expect(problems).toEqual([]);
  });
});

test('a binary file is a problem only when it is dropped by itself', async () => {
  const { problems, partial } = await ingested({
    'm.ab': noise(3000),
    'f/db': noise(3000),
    t: tar({ db: noise(3000) }),
  });
  expect(problems).toEqual([problem('m.ab', /neither text nor an archive/)]);
  expect(partial).toBe(false);
});

test('a later drop joins the store, and a repeated name is told apart', async () => {
  const files = { 'a.tar.gz': tar({ b: '1' }), 'folder.v1/c.log': '2', 'folder.v1/d.log': '3' };
  const { store } = await ingested(files);
  const { texts } = await ingested(files, { store });
  expect(texts).toEqual({ 'a (2).tar.gz!/b': '1', 'folder.v1 (2)/c.log': '2', 'folder.v1 (2)/d.log': '3' });
  expect(store.byPath('a.tar.gz!/b')?.id).toBe(0);
});

test('each chunk comes with the line of its first byte', async () => {
  const [given, expected] = [[], []];
  let newlines = 0;
  const write = (chunk, line) => {
    given.push(line);
    expected.push(newlines + 1);
    newlines += chunk.filter((byte) => byte === 10).length;
  };
  await ingest(inputsOf({ a: gzipSync(logText(30_000)) }), new FileStore(), () => ({ write, end() {} }));
  expect(given.length).toBeGreaterThan(2);
  expect(given).toEqual(expected);
});

test('progress ends at the total', async () => {
  const packed = zip({ a: logText(100), b: '' });
  const reports = [];
  await ingested(
    { packed, c: blobSource(new Blob(['text'])) },
    { onProgress: (progress) => reports.push(progress) },
  );
  const total = packed.length + 4;
  expect(reports.at(-1)).toEqual({ read: total, total, unpacked: logText(100).length + 4, files: 3 });
});

test('a consumer that throws costs the analysis of its file alone', async () => {
  const store = new FileStore();
  const ended = [];
  const { problems } = await ingest(inputsOf({ t: tar({ a: 'bad', b: 'good' }) }), store, (file) => ({
    write() {
      if (file.id === 0) throw new Error('a bug');
    },
    end: () => ended.push(file.path),
  }));
  expect(problems).toEqual([problem('t!/a', /a bug/)]);
  expect(ended).toEqual(['t!/b']);
  expect(await store.readLines(0, 1, 1)).toEqual(['bad']);
});

test('the small files of a folder are read side by side', async () => {
  let [waiting, most] = [0, 0];
  const read = async () => {
    most = Math.max(most, ++waiting);
    await new Promise(setImmediate);
    waiting--;
    return Buffer.from('x');
  };
  const inputs = Array.from({ length: 200 }, (_, index) => ({
    path: `f/${index}.log`,
    source: { size: 1, read },
  }));
  await ingest(inputs, new FileStore(), () => undefined);
  expect(most).toBeGreaterThan(8);
  expect(most).toBeLessThan(100);
});

describe('a file that changes after the drop', () => {
  const gone = () => Promise.reject(new DOMException('The file could not be found.', 'NotFoundError'));

  test.each([
    ['is gone', { size: 10, read: gone }],
    ['has shrunk', { ...bytesSource(Buffer.from('text')), size: 10 }],
  ])('and %s is a problem of its own', async (_, a) => {
    const { texts, problems, partial } = await ingested({ a, b: 'text' });
    expect({ texts, partial }).toEqual({ texts: { b: 'text' }, partial: true });
    expect(problems).toEqual([problem('a', /changed, moved or locked/)]);
  });

  test('fails later reads clearly, and only while it is away', async () => {
    const source = bytesSource(gzipSync(tar({ b: 'text' })));
    const { read } = source;
    const store = new FileStore();
    await ingest([{ path: 'a', source }], store, () => undefined);
    source.read = gone;
    await expect(store.readLines(0, 1, 1)).rejects.toThrow(/changed, moved or locked/);
    source.read = read;
    expect(await store.readLines(0, 1, 1)).toEqual(['text']);
  });
});
