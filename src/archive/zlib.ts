// The only file that knows the WebAssembly zlib inside zip.js. Its exports are internal to that library.
import { instantiator, type WasmBytes } from './wasm';

export type DeflateFormat = 'gzip' | 'deflate' | 'deflate64';

/** An inflater in mid-stream. It can be restored in another instance or worker. */
export interface InflaterState {
  stream: number;
  pageNumbers: Uint16Array;
  pages: Int32Array;
}

export interface Step {
  consumed: number;
  /** Valid until the next step. */
  output: Uint8Array;
  status: 'more' | 'ended' | 'corrupt' | 'bad-checksum' | 'bad-length';
}

type Process = (
  stream: number,
  from: number,
  available: number,
  to: number,
  room: number,
  flush: number,
) => number;
type Family = 'inflate' | 'inflate9' | 'deflate';
type Exports = Record<`${Family}_process`, Process> &
  Record<`${Family}_new`, () => number> &
  Record<`${Family}_last_consumed`, (stream: number) => number> &
  Record<`${Family}_init_raw` | 'inflate_init_gzip', (stream: number, level?: number) => number> & {
    memory: WebAssembly.Memory;
    _initialize(): void;
    malloc(size: number): number;
    deflate_end(stream: number): number;
  };

const INPUT_SIZE = 128 * 1024;
export const MAX_STEP_OUTPUT = 256 * 1024;
// A stream's tables and window take 72 KiB at most. Saving too little would give wrong bytes silently.
const STREAM_HEAP_SIZE = 96 * 1024;
const PAGE_WORDS = 256;
const PAGE_SIZE = PAGE_WORDS * 4;
const MAX_IDLE = 12;
const [Z_STREAM_END, Z_BUF_ERROR, Z_NO_FLUSH, Z_FINISH, FASTEST] = [1, -5, 0, 4, 1];
// The handle points at zlib's z_stream, which the library follows with a buffer for a copy of the input.
const [AVAIL_OUT, MESSAGE, STATE, COPY_BUFFER] = [16, 24, 28, 56];
// In zlib's own state, the flags that say how the data is wrapped, and the one that `inflateValidate` clears.
const [WRAP, VALIDATES] = [12, 4];

/** One stream at a time in an instance of its own, so that the instance's memory is the stream's state. */
class Inflater {
  private readonly input: number;
  private readonly output: number;
  private readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  /** Page ranges on either side of the two buffers: static data and the stack, then the stream's heap. */
  private readonly stateRanges: [first: number, end: number][];
  private readonly pristine: Int32Array;
  private format: DeflateFormat = 'gzip';
  private stream = 0;

  constructor(private readonly zlib: Exports) {
    this.input = zlib.malloc(INPUT_SIZE);
    this.output = zlib.malloc(MAX_STEP_OUTPUT);
    this.bytes = new Uint8Array(zlib.memory.buffer);
    this.words = new Int32Array(zlib.memory.buffer);
    const heap = this.output + MAX_STEP_OUTPUT;
    const endPage = Math.ceil((heap + STREAM_HEAP_SIZE) / PAGE_SIZE);
    this.stateRanges = [
      [0, Math.ceil(this.input / PAGE_SIZE)],
      [Math.floor(heap / PAGE_SIZE), endPage],
    ];
    this.pristine = this.words.slice(0, endPage * PAGE_WORDS);
  }

  start(format: DeflateFormat, state?: InflaterState): void {
    this.format = format;
    if (state) this.restore(state);
    else this.restart();
  }

  restart(): void {
    this.wipe();
    this.stream = this.zlib[`${this.family}_new`]();
    this.zlib[this.format === 'gzip' ? 'inflate_init_gzip' : (`${this.family}_init_raw` as const)](
      this.stream,
    );
    // Given ours, it allocates none, and the stream's heap stays small and free of input.
    this.words.set([this.input, INPUT_SIZE], (this.stream + COPY_BUFFER) / 4);
  }

  /** For data that was checked when it was first read. The checksum is a third of the work. */
  skipChecksum(): void {
    const at = (this.field(STATE) + WRAP) / 4;
    if (this.format === 'gzip') this.words[at] = (this.words[at] ?? 0) & ~VALIDATES;
  }

  step(input: Uint8Array, maxOutput: number): Step {
    const available = Math.min(input.length, INPUT_SIZE);
    const room = Math.min(maxOutput, MAX_STEP_OUTPUT);
    this.bytes.set(input.subarray(0, available), this.input);
    const process = this.zlib[`${this.family}_process`];
    const code = process(this.stream, this.input, available, this.output, room, Z_NO_FLUSH) >> 24;
    return {
      consumed: this.zlib[`${this.family}_last_consumed`](this.stream),
      output: this.bytes.subarray(this.output, this.output + room - this.field(AVAIL_OUT)),
      status: code === Z_STREAM_END ? 'ended' : code >= 0 || code === Z_BUF_ERROR ? 'more' : this.failure(),
    };
  }

  save(): InflaterState {
    const changed: number[] = [];
    for (const [first, end] of this.stateRanges) {
      for (let page = first; page < end; page++) if (this.hasChanged(page)) changed.push(page);
    }
    const pages = new Int32Array(changed.length * PAGE_WORDS);
    changed.forEach((page, index) => pages.set(pagesOf(this.words, page, page + 1), index * PAGE_WORDS));
    return { stream: this.stream, pageNumbers: Uint16Array.from(changed), pages };
  }

  private restore({ stream, pageNumbers, pages }: InflaterState): void {
    this.wipe();
    this.stream = stream;
    pageNumbers.forEach((page, index) => this.words.set(pagesOf(pages, index, index + 1), page * PAGE_WORDS));
  }

  private wipe(): void {
    for (const [first, end] of this.stateRanges) {
      this.words.set(pagesOf(this.pristine, first, end), first * PAGE_WORDS);
    }
  }

  private hasChanged(page: number): boolean {
    const { words, pristine } = this;
    for (let index = page * PAGE_WORDS, end = index + PAGE_WORDS; index < end; index++) {
      if (words[index] !== pristine[index]) return true;
    }
    return false;
  }

  private failure(): Step['status'] {
    const message = new TextDecoder().decode(
      this.bytes.subarray(this.field(MESSAGE), this.field(MESSAGE) + 32),
    );
    if (message.startsWith('incorrect data check')) return 'bad-checksum';
    return message.startsWith('incorrect length check') ? 'bad-length' : 'corrupt';
  }

  private field(offset: number): number {
    return this.words[(this.stream + offset) / 4] ?? 0;
  }

  private get family(): 'inflate' | 'inflate9' {
    return this.format === 'deflate64' ? 'inflate9' : 'inflate';
  }
}

const pagesOf = (words: Int32Array, first: number, end: number): Int32Array =>
  words.subarray(first * PAGE_WORDS, end * PAGE_WORDS);

export const MAX_DEFLATE_INPUT = 2 ** 20;
const DEFLATE_ROOM = 2 * MAX_DEFLATE_INPUT;

/** It is given the WebAssembly, so that the page holds one copy for all its workers. */
export class Zlib {
  private readonly newInstance: () => Exports;
  private readonly idle: Inflater[] = [];
  private deflater?: { zlib: Exports; input: number; output: number };

  constructor(readonly wasm: WasmBytes) {
    this.newInstance = instantiator(() => wasm);
  }

  acquire(format: DeflateFormat, state?: InflaterState): Inflater {
    const inflater = this.idle.pop() ?? new Inflater(this.instantiate());
    inflater.start(format, state);
    return inflater;
  }

  release(inflater: Inflater): void {
    if (this.idle.length < MAX_IDLE) this.idle.push(inflater);
  }

  /** Raw deflate at the fastest level. */
  deflate(block: Uint8Array): Uint8Array {
    if (!this.deflater) {
      const zlib = this.instantiate();
      this.deflater = { zlib, input: zlib.malloc(MAX_DEFLATE_INPUT), output: zlib.malloc(DEFLATE_ROOM) };
    }
    const { zlib, input, output } = this.deflater;
    const bytes = new Uint8Array(zlib.memory.buffer);
    const stream = zlib.deflate_new();
    zlib.deflate_init_raw(stream, FASTEST);
    bytes.set(block, input);
    const result = zlib.deflate_process(stream, input, block.length, output, DEFLATE_ROOM, Z_FINISH);
    zlib.deflate_end(stream);
    return bytes.slice(output, output + (result & 0xffffff));
  }

  private instantiate(): Exports {
    const zlib = this.newInstance();
    zlib._initialize();
    return zlib;
  }
}
