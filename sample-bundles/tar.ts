import { gzipSync } from 'fflate';
import { concatenate } from '../src/archive/byte-source';

// Samples are made synchronously, which the tar libraries that run in browsers cannot do.

const BLOCK = 512;
const NAME_BYTES = 100;
const encoder = new TextEncoder();

function entry(name: string, type: string, body: Uint8Array, seconds: number): Uint8Array {
  const bytes = new Uint8Array(BLOCK + Math.ceil(body.length / BLOCK) * BLOCK);
  const put = (offset: number, text: string): void => bytes.set(encoder.encode(text), offset);
  const octal = (value: number, digits: number): string => value.toString(8).padStart(digits, '0');
  bytes.set(encoder.encode(name).subarray(0, NAME_BYTES));
  put(
    100,
    ['0000644', '0000000', '0000000', octal(body.length, 11), octal(seconds, 11), ' '.repeat(8)].join('\0'),
  );
  put(156, type);
  put(257, 'ustar\u000000');
  put(
    148,
    `${octal(
      bytes.subarray(0, BLOCK).reduce((sum, byte) => sum + byte, 0),
      6,
    )}\0`,
  );
  bytes.set(body, BLOCK);
  return bytes;
}

/** Text files by path, as a tar.gz that is the same every time. */
export function tarGz(files: Iterable<[path: string, text: string]>, modifiedAt: number): Uint8Array {
  const seconds = Math.floor(modifiedAt / 1000);
  const entries = [...files].flatMap(([path, text]) => [
    ...(encoder.encode(path).length > NAME_BYTES
      ? [entry('././@LongLink', 'L', encoder.encode(`${path}\0`), seconds)]
      : []),
    entry(path, '0', encoder.encode(text), seconds),
  ]);
  return gzipSync(concatenate([...entries, new Uint8Array(2 * BLOCK)]), { mtime: modifiedAt });
}
