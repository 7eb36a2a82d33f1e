import { expect } from 'vitest';
import { ingest } from '../../src/files/ingest';
import { FileStore } from '../../src/files/store';
import { inputsOf } from './inputs';

/** Ingests `files` and gives what the consumers saw. The store must give the same bytes again. */
export async function ingested(files, { store = new FileStore(), ...options } = {}) {
  const seen = new Map();
  const consumerFor = (file) => {
    const chunks = [];
    return {
      write: (chunk) => chunks.push(Buffer.from(chunk)),
      end: () => seen.set(file, Buffer.concat(chunks)),
    };
  };
  const result = await ingest(inputsOf(files), store, consumerFor, options);
  for (const [file, bytes] of seen) {
    expect(file.size).toBe(bytes.length);
    expect(bytes.equals(await store.readBytes(file.id, 0, file.size + 1)), `${file.path} read again`).toBe(
      true,
    );
  }
  const texts = Object.fromEntries([...seen].map(([file, bytes]) => [file.path, bytes.toString()]));
  return { ...result, store, texts };
}

export const problem = (path, pattern) => ({ path, message: expect.stringMatching(pattern) });
