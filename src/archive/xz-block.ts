// Only the library's WebAssembly is used. Its stream class holds a global lock until it ends, so xz inside
// xz would wait for ever.
import packedWasm from 'wasm:xz-decompress';
import { corrupt, Damage } from './errors';
import { instantiator, unpackWasm } from './wasm';

interface Exports {
  memory: WebAssembly.Memory;
  create_context(): number;
  destroy_context(context: number): void;
  supply_input(context: number, length: number): void;
  get_next_output(context: number): number;
}

const instantiate = instantiator<Exports>(() => unpackWasm(packedWasm));

// Words of the decoder's context.
const [BUFFER_SIZE, INPUT, INPUT_POSITION, INPUT_SIZE, OUTPUT, OUTPUT_POSITION] = [0, 1, 2, 3, 4, 5];
const [OK, OVER_MEMORY_LIMIT, UNSUPPORTED_OPTIONS] = [0, 4, 6];

const REFUSALS: Record<number, string> = {
  [OVER_MEMORY_LIMIT]:
    "It needs an xz dictionary over the limit of 64 MiB. Pack it again with xz's defaults.",
  [UNSUPPORTED_OPTIONS]: "It uses an xz filter that Holdup does not read. Pack it again with xz's defaults.",
};

/** Decodes xz blocks, each as if it were the first of a stream. */
export class BlockDecoder {
  private readonly xz = instantiate();
  private context = 0;

  restart(): void {
    if (this.context) this.xz.destroy_context(this.context);
    this.context = this.xz.create_context();
  }

  *decode(bytes: Uint8Array): Generator<Uint8Array> {
    const bufferSize = this.word(BUFFER_SIZE);
    for (let offset = 0; offset < bytes.length; offset += bufferSize) {
      const input = bytes.subarray(offset, offset + bufferSize);
      new Uint8Array(this.xz.memory.buffer).set(input, this.word(INPUT));
      this.xz.supply_input(this.context, input.length);
      for (let isFull = true; isFull || this.word(INPUT_POSITION) < this.word(INPUT_SIZE);) {
        const code = this.xz.get_next_output(this.context);
        const produced = this.word(OUTPUT_POSITION);
        this.words[OUTPUT_POSITION] = 0;
        isFull = produced === bufferSize;
        if (produced > 0) yield new Uint8Array(this.xz.memory.buffer, this.word(OUTPUT), produced);
        if (code === OK) continue;
        const refusal = REFUSALS[code];
        throw refusal ? new Damage(refusal) : corrupt('xz', 'it does not decode');
      }
    }
  }

  private get words(): Uint32Array {
    return new Uint32Array(this.xz.memory.buffer, this.context, 6);
  }

  private word(index: number): number {
    return this.words[index] ?? 0;
  }
}
