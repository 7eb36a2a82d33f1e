import type { Files } from '../files/types';
import { decode } from '../model/encodings';
import { type Parts, wholePath } from './path-pattern';
import type { CollectorError, ReadFile } from './types';

const MOST_LINES = 20_000;
const MOST_ERRORS = 200;
const LONGEST_ERROR = 500;

/** The folder that a collector wrote. */
export class Root {
  constructor(
    /** Ends with '/', or is empty for the drop itself. */
    readonly path: string,
    /** By their path below the root. */
    readonly files: ReadonlyMap<string, ReadFile>,
    private readonly store: Files,
    /** Files may be missing, so their absence says nothing. */
    readonly isPartial: boolean,
  ) {}

  find(pattern: string): { file: ReadFile; parts: Parts }[] {
    const expression = wholePath(pattern);
    const found = [];
    for (const [path, file] of this.files) {
      const match = expression.exec(path);
      if (match) found.push({ file, parts: match.groups ?? {} });
    }
    return found;
  }

  has(pattern: string): boolean {
    const expression = wholePath(pattern);
    for (const path of this.files.keys()) if (expression.test(path)) return true;
    return false;
  }

  /** The first lines of a small file, or none if it is not there. */
  async lines(path: string): Promise<string[]> {
    const file = this.files.get(path);
    return file ? this.linesOf(file) : [];
  }

  async textOf({ info }: ReadFile): Promise<string> {
    return decode(await this.store.readBytes(info.id, 0, info.size));
  }

  /** The lines that look like `error` in the collector's own logs. */
  async errorsIn(pattern: string, error: RegExp): Promise<CollectorError[]> {
    const errors: CollectorError[] = [];
    for (const { file } of this.find(pattern)) {
      if (errors.length >= MOST_ERRORS) break;
      (await this.linesOf(file)).forEach((text, index) => {
        const message = text.trim().slice(0, LONGEST_ERROR);
        if (error.test(message)) errors.push({ file: file.info.id, line: index + 1, message });
      });
    }
    return errors.slice(0, MOST_ERRORS);
  }

  async linesOf({ info, lastLines }: ReadFile): Promise<string[]> {
    if (info.isBinary || info.size === 0) return [];
    // Reading again from a compressed archive is slow, and a short file is already in hand.
    const isInHand = lastLines.length === info.lines && lastLines.join('\n').length >= info.size - 1;
    return isInHand ? lastLines : this.store.readLines(info.id, 1, MOST_LINES).catch(() => []);
  }
}
