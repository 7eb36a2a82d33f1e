import { concatenate } from '../../archive/byte-source';
import { messageOf } from '../../archive/errors';
import type { Catalogue } from '../../diagnosis/catalogue';
import { LogScanner } from '../../diagnosis/signals/log-scanner';
import type { Run } from '../../diagnosis/signals/runs';
import { scanPasted, scanWhole } from '../../diagnosis/signals/scan-text';
import { NEWLINE } from '../../files/line-index';
import type { FileInfo, TextConsumer } from '../../files/types';
import type { ReadFile } from '../../layouts/types';
import { decode } from '../../model/encodings';
import { isDroppedAlone } from '../../model/path';
import { readWhole } from '../../readers/read-whole';
import { type TextKind, textKindOf } from '../../readers/text-kind';
import type { Reading, Section } from '../../readers/types';
import type { HoldingBuffer } from './holding-buffer';

const MEBIBYTE = 2 ** 20;
const LARGEST_WRAPPED = MEBIBYTE / 4;
const HEAD_BYTES = 1024;
const END_BYTES = 4096;
const LAST_LINES = 5;
const LAST_LINE_LENGTH = 300;

export interface ScannedFile extends ReadFile {
  runs: Run[];
}

/** How much of a file is held in memory to be read whole. Past that it streams by as a log. */
function bufferLimit(kind: TextKind, path: string): number {
  if (kind === 'structured') return 480 * MEBIBYTE;
  if (kind === 'other') return 32 * MEBIBYTE;
  // Collectors render megabytes of HTML from objects that they also save.
  if (kind === 'page') return isDroppedAlone(path) ? 32 * MEBIBYTE : MEBIBYTE;
  // A paste can begin with log lines and go on with anything.
  return isDroppedAlone(path) ? 4 * MEBIBYTE : 0;
}

/** Takes one file through the pass: objects from what is read whole, signals from everything else. */
export class FileReader implements TextConsumer {
  private kind?: TextKind;
  private size = 0;
  private scanner?: LogScanner;
  /** Of a file that streams by. */
  private ending: Uint8Array = new Uint8Array();

  constructor(
    private readonly info: FileInfo,
    private readonly catalogue: Catalogue,
    private readonly held: HoldingBuffer,
    private readonly done: (file: ScannedFile) => void,
  ) {
    held.clear();
  }

  write(chunk: Uint8Array, line: number): void {
    this.size += chunk.length;
    if (!this.scanner && this.size >= HEAD_BYTES) {
      const { bytes } = this.held;
      this.kind ??= this.kindFrom(
        bytes.length > 0 ? concatenate([bytes, chunk.subarray(0, HEAD_BYTES)]) : chunk,
      );
      if (this.size > bufferLimit(this.kind, this.info.path)) this.startStreaming();
    }
    if (this.scanner) this.stream(this.scanner, chunk, line);
    else this.held.append(chunk);
  }

  end(): void {
    if (this.size === 0) return this.finish(this.asLog(), [], []);
    const { bytes } = this.held;
    this.kind ??= this.kindFrom(bytes);
    if (!this.scanner && this.size > bufferLimit(this.kind, this.info.path)) this.startStreaming();
    const reading = this.scanner ? this.asLog() : this.read(bytes, this.kind);
    const runs = this.scanner?.end() ?? this.scanSections(bytes, reading.sections);
    const isAllObjects =
      reading.sections.length === 0 && (this.info.lines > LAST_LINES || this.size > END_BYTES);
    const ending = this.scanner ? this.ending : bytes.subarray(-END_BYTES);
    this.finish(reading, runs, isAllObjects ? [] : this.lastLines(ending));
    this.held.clear();
  }

  private finish(
    { objects, sections, listings, problems, isCut }: Reading,
    runs: Run[],
    lastLines: string[],
  ): void {
    this.done({ info: this.info, objects, sections, listings, problems, isCut, runs, lastLines });
  }

  private kindFrom(head: Uint8Array): TextKind {
    return textKindOf(decode(head, 0, HEAD_BYTES), this.info.path);
  }

  private startStreaming(): void {
    this.scanner = new LogScanner(this.catalogue.matcher);
    this.stream(this.scanner, this.held.bytes, 1);
    this.held.clear();
  }

  private stream(scanner: LogScanner, chunk: Uint8Array, line: number): void {
    if (chunk.length === 0) return;
    scanner.write(chunk, line);
    this.ending = concatenate(
      chunk.length < END_BYTES ? [this.ending, chunk] : [chunk.subarray(-END_BYTES)],
    ).subarray(-END_BYTES);
  }

  private asLog(problems: string[] = []): Reading {
    if (this.kind === 'structured' && this.size > bufferLimit(this.kind, this.info.path)) {
      problems.push(
        'It is over the limit of 480 MiB for one YAML or JSON file, and was only searched for known messages.',
      );
    }
    return {
      objects: [],
      sections: [{ firstLine: 1, lastLine: this.info.lines }],
      listings: [],
      problems,
      isCut: false,
    };
  }

  private read(bytes: Uint8Array, kind: TextKind): Reading {
    try {
      return readWhole(bytes, this.info.path, kind, this.catalogue);
    } catch (error) {
      return this.asLog([
        `It could not be parsed, and was only searched for known messages: ${messageOf(error)}`,
      ]);
    }
  }

  private scanSections(bytes: Uint8Array, sections: Section[]): Run[] {
    let [line, offset] = [1, 0];
    const startOf = (wanted: number): number => {
      if (wanted < line) [line, offset] = [1, 0];
      for (; line < wanted && offset < bytes.length; line++)
        offset = bytes.indexOf(NEWLINE, offset) + 1 || bytes.length;
      return offset;
    };
    const isPaste = isDroppedAlone(this.info.path);
    return sections.flatMap(({ firstLine, lastLine }) => {
      const text = bytes.subarray(startOf(firstLine), startOf(lastLine + 1));
      const mayBeWrapped = isPaste && text.length < LARGEST_WRAPPED;
      return (mayBeWrapped ? scanPasted : scanWhole)(this.catalogue.matcher, text, firstLine);
    });
  }

  private lastLines(ending: Uint8Array): string[] {
    const lines = decode(ending)
      .trimEnd()
      .split(/\r?\n/)
      .slice(this.size > END_BYTES ? 1 : 0);
    // Cloned, since a substring would keep the whole ending alive.
    return structuredClone(
      lines
        .slice(-LAST_LINES)
        .map((line) => line.slice(0, LAST_LINE_LENGTH))
        .filter(Boolean),
    );
  }
}
