import { joinedSource } from '../archive/byte-source';
import { sniff } from '../archive/sniff';
import { append } from '../model/multimap';
import { detectEncoding, SAMPLED_BYTES } from './encoding';
import type { InputFile } from './types';

// What split(1), 7-Zip and people append: '.001', '.part2', '-aa', '.partab', 'xaa', and zip's '.z01'.
const PART = /^(.*?)(\d+|[a-z]{2})$/;
const LAST_OF_SPANNED_ZIP = /^(.*\.z)ip$/;
const TAR_END = 1024;
const SHORT_PART = 256;

interface Part {
  input: InputFile;
  number: number;
}

/** Names only propose a series. It is joined if its first part is an archive and the next is not one itself. */
export async function joinSplitParts(inputs: InputFile[]): Promise<InputFile[]> {
  const replacements = new Map<InputFile, InputFile[]>();
  for (const [stem, parts] of seriesIn(inputs)) {
    const [first, ...rest] = parts.sort((a, b) => a.number - b.number);
    if (!first || rest.length === 0 || first.number > 1) continue;
    const run = unbrokenRun(first, rest);
    if (!(await isOneArchive(run))) continue;
    for (const input of run) replacements.set(input, []);
    const path = stem.endsWith('.z') ? `${stem}ip` : first.input.path;
    replacements.set(first.input, [
      { ...first.input, path, source: joinedSource(run.map((part) => part.source)) },
    ]);
  }
  return inputs.flatMap((input) => replacements.get(input) ?? input);
}

function seriesIn(inputs: InputFile[]): Map<string, Part[]> {
  const series = new Map<string, Part[]>();
  for (const input of inputs) {
    const [, stem, suffix] = LAST_OF_SPANNED_ZIP.exec(input.path) ?? PART.exec(input.path) ?? [];
    if (stem === undefined) continue;
    append(series, stem, { input, number: suffix === undefined ? Infinity : numberOf(suffix) });
  }
  return series;
}

const letter = (suffix: string, index: number): number => suffix.charCodeAt(index) - 'a'.charCodeAt(0);
const numberOf = (suffix: string): number =>
  /\d/.test(suffix) ? Number(suffix) : letter(suffix, 0) * 26 + letter(suffix, 1);

/** After a missing part the rest is useless, and the joined archive is reported as cut off. */
function unbrokenRun(first: Part, rest: Part[]): InputFile[] {
  const gap = rest.findIndex(
    ({ number }, index) => number !== first.number + index + 1 && number !== Infinity,
  );
  return [first, ...(gap < 0 ? rest : rest.slice(0, gap))].map((part) => part.input);
}

async function isOneArchive([first, second]: InputFile[]): Promise<boolean> {
  if (!first || !second || first.source.size < second.source.size) return false;
  const packing = sniff(await bytesAt(first, 0));
  if (packing === undefined) return false;
  // A whole tar ends in zeros. A part may be followed by anything, even a header.
  if (packing === 'tar') return (await bytesAt(first, first.source.size - TAR_END)).some(Boolean);
  const next = await bytesAt(second, 0);
  // A zip may store text as it is, and a last part may be too short to judge.
  const mayBeText = packing === 'zip' || next.length < SHORT_PART;
  return sniff(next) === undefined && (mayBeText || detectEncoding(next) === 'binary');
}

/** A file that cannot be read is reported when its turn comes. */
async function bytesAt({ source }: InputFile, offset: number): Promise<Uint8Array> {
  const start = Math.max(offset, 0);
  return source.read(start, Math.min(SAMPLED_BYTES, source.size - start)).catch(() => new Uint8Array());
}
