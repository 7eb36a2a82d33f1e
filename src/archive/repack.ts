import { fileName } from '../model/path';

export type Unopened = '7z' | 'rar' | 'bzip2' | 'lz4' | 'encrypted zip';

const intoTar = (extract: string): string => `${extract} && tar czf repacked.tar.gz unpacked`;

const COMMANDS: Record<Unopened, (file: string) => string> = {
  '7z': (file) => intoTar(`7z x -ounpacked ${file}`),
  rar: (file) => intoTar(`unrar x ${file} unpacked/`),
  'encrypted zip': (file) => intoTar(`7z x -ounpacked ${file}`),
  bzip2: (file) => `bzip2 -dc ${file} | gzip > repacked.gz`,
  lz4: (file) => `lz4 -dc ${file} | gzip > repacked.gz`,
};

/** A name that quotes cannot make safe is left for the user to fill in. */
function shellWord(name: string): string {
  if (/^\w[\w.+-]*$/.test(name)) return name;
  return /^[-@]|[^ -~]|['`]/.test(name) ? 'FILE' : `'${name}'`;
}

export function repackAdvice(format: Unopened, path: string): string {
  const file = shellWord(fileName(path));
  const what = format === 'encrypted zip' ? 'an encrypted zip' : `packed with ${format}`;
  return `This is ${what}, which Holdup does not open. Pack it again with: ${COMMANDS[format](file)}`;
}
