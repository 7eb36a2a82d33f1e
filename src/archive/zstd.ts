// Only the library's WebAssembly is used: its wrapper loads that with fetch, and ignores decoding errors.
import packedWasm from 'wasm:zstddec/stream';
import type { ChunkReader, Chunks } from './chunk-reader';
import { badChecksum, corrupt, cutOff, Damage, MANY_TRAILING_BYTES, trailingBytes } from './errors';
import { instantiator, unpackWasm } from './wasm';

interface Decoder {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  ZSTD_createDCtx(): number;
  ZSTD_decompressStream(context: number, output: number, input: number): number;
}

const instantiate = instantiator<Decoder>(() => unpackWasm(packedWasm), {
  env: { emscripten_notify_memory_growth: () => undefined },
});

const BUFFER_SIZE = 256 * 1024;
const CHECKSUM_SIZE = 4;
const [UNKNOWN_PREFIX, WINDOW_TOO_LARGE, WRONG_CHECKSUM] = [-10, -16, -22];
const LARGE_WINDOW = 'It needs a zstd window over the limit of 128 MiB. Pack it again without --long.';

export async function* unzstd(reader: ChunkReader): Chunks {
  const decoder = instantiate();
  const context = decoder.ZSTD_createDCtx();
  const [input, output] = [decoder.malloc(BUFFER_SIZE), decoder.malloc(BUFFER_SIZE)];
  // Two structures of three words: address, size and position.
  const cursors = decoder.malloc(24);
  const words = (): Uint32Array => new Uint32Array(decoder.memory.buffer, cursors, 6);
  // A call that fails gives no output, so each gets just the bytes that the one before asked for.
  for (let wanted = 0; wanted > 0 || (await reader.skipZeros());) {
    const available = (await reader.peek()).subarray(0, Math.min(wanted || 1, BUFFER_SIZE));
    new Uint8Array(decoder.memory.buffer).set(available, input);
    words().set([input, available.length, 0, output, BUFFER_SIZE, 0]);
    const code = decoder.ZSTD_decompressStream(context, cursors + 12, cursors);
    const [, , consumed = 0, , , produced = 0] = words();
    if (code < 0) throw damageFor(code, (await reader.peek(MANY_TRAILING_BYTES)).length);
    reader.advance(consumed);
    yield new Uint8Array(decoder.memory.buffer, output, produced);
    wanted = code;
    if (code > 0 && consumed === 0 && produced === 0) {
      reader.raiseFailure();
      throw cutOff('zstd');
    }
  }
}

function damageFor(code: number, bytesLeft: number): Damage {
  if (code === WRONG_CHECKSUM) {
    return bytesLeft > CHECKSUM_SIZE ? corrupt('zstd', 'a checksum does not match') : badChecksum('zstd');
  }
  if (code === UNKNOWN_PREFIX) return trailingBytes('zstd', bytesLeft);
  return code === WINDOW_TOO_LARGE ? new Damage(LARGE_WINDOW) : corrupt('zstd', `error ${-code}`);
}
