import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deflateRawSync } from 'node:zlib';

const PREFIX = 'wasm:';
const PACKED = /^\0(.+)\.packed$/;

function moduleIn(file) {
  if (file.endsWith('.wasm')) return readFileSync(file);
  // Every module starts with '\0asm'.
  const base64 = /AGFzbQ[\w+/]+=*/.exec(readFileSync(file, 'utf8'))?.[0];
  if (!base64) throw new Error(`${file} holds no WebAssembly.`);
  return Buffer.from(base64, 'base64');
}

/**
 * `import packed from 'wasm:library'` gives a library's WebAssembly without its wrapper, deflated and in base 64.
 * Gzip does a third worse on plain base 64.
 */
export const packedWasm = () => ({
  name: 'holdup:wasm',
  enforce: 'pre',
  resolveId: (source) =>
    source.startsWith(PREFIX)
      ? `\0${fileURLToPath(import.meta.resolve(source.slice(PREFIX.length)))}.packed`
      : undefined,
  load(id) {
    const file = PACKED.exec(id)?.[1];
    if (!file) return undefined;
    const packed = deflateRawSync(moduleIn(file), { level: 9 });
    return `export default '${packed.toString('base64')}';`;
  },
});
