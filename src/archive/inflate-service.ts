import { proxy, transfer, type ProxyMarked } from 'comlink';
import type { ByteSource } from './byte-source';
import { ChunkReader, chunksOf } from './chunk-reader';
import { lossFrom, messageOf, type Loss } from './errors';
import { inflate, type Slab } from './inflate';
import type { WasmBytes } from './wasm';
import { MAX_STEP_OUTPUT, Zlib, type DeflateFormat } from './zlib';

export interface Filled extends Slab {
  bytes: Uint8Array<ArrayBuffer>;
  isLast?: boolean;
  damage?: { message: string; loss: Loss };
}

/** One stream on the inflating thread. It fills the buffers that it is lent, in order. */
class InflateJob {
  private readonly slabs: AsyncGenerator<Slab, void>;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(zlib: Zlib, packed: ByteSource, format: DeflateFormat) {
    this.slabs = inflate(zlib, new ChunkReader(chunksOf(packed)), format);
  }

  fill(buffer: ArrayBuffer): Promise<Filled> {
    const filled = this.queue.then(async () =>
      transfer(await this.copyInto(new Uint8Array(buffer)), [buffer]),
    );
    this.queue = filled;
    return filled;
  }

  private async copyInto(room: Uint8Array<ArrayBuffer>): Promise<Filled> {
    let length = 0;
    const filled = (rest: Omit<Filled, 'bytes'>): Filled => ({ bytes: room.subarray(0, length), ...rest });
    try {
      for (;;) {
        const { value: slab } = await this.slabs.next();
        if (!slab) return filled({ isLast: true });
        room.set(slab.bytes, length);
        length += slab.bytes.length;
        if (slab.checkpoint || length + MAX_STEP_OUTPUT > room.length)
          return filled({ checkpoint: slab.checkpoint });
      }
    } catch (error) {
      return filled({ isLast: true, damage: { message: messageOf(error), loss: lossFrom(error) } });
    }
  }
}

let zlib: Zlib | undefined;

/** What the inflating thread exposes. */
export const inflateService = {
  open: (
    wasm: WasmBytes,
    size: number,
    read: ByteSource['read'],
    format: DeflateFormat,
  ): InflateJob & ProxyMarked => proxy(new InflateJob((zlib ??= new Zlib(wasm)), { size, read }, format)),
};

export type InflateService = typeof inflateService;
