import { totalSize } from '../model/total-size';

/** Bytes that can be read again at any offset. */
export interface ByteSource {
  size: number;
  /** Gives fewer bytes only at the end. It may put them in `room`, which saves allocating. */
  read(offset: number, length: number, room?: Uint8Array): Promise<Uint8Array>;
}

export function bytesSource(bytes: Uint8Array): ByteSource {
  return { size: bytes.length, read: async (offset, length) => bytes.subarray(offset, offset + length) };
}

export function blobSource(blob: Blob): ByteSource {
  const { size } = blob;
  return {
    size,
    async read(offset, length) {
      // Each slice is registered with the browser's own process, which adds up over a folder of small files.
      const wanted = offset === 0 && length >= size ? blob : blob.slice(offset, offset + length);
      return new Uint8Array(await wanted.arrayBuffer());
    },
  };
}

// A class, because every file of an archive keeps one and closures cost far more memory.
class Slice implements ByteSource {
  constructor(
    private readonly source: ByteSource,
    private readonly start: number,
    private readonly maxSize: number,
  ) {}

  get size(): number {
    return Math.max(0, Math.min(this.maxSize, this.source.size - this.start));
  }

  read(offset: number, length: number, room?: Uint8Array): Promise<Uint8Array> {
    return this.source.read(this.start + offset, Math.max(0, Math.min(length, this.size - offset)), room);
  }
}

/** Without `size`, the slice runs to the end of a source that may still be growing. */
export const sliceSource = (source: ByteSource, start: number, size = Infinity): ByteSource =>
  new Slice(source, start, size);

export function joinedSource(parts: readonly ByteSource[]): ByteSource {
  return {
    size: totalSize(parts),
    async read(offset, length) {
      const reads: Promise<Uint8Array>[] = [];
      let start = 0;
      for (const part of parts) {
        const from = Math.max(offset - start, 0);
        const to = Math.min(offset + length - start, part.size);
        if (from < to) reads.push(part.read(from, to - from));
        start += part.size;
      }
      return concatenate(await Promise.all(reads));
    },
  };
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function concatenate(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}
