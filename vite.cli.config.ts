import { chmodSync, copyFileSync } from 'node:fs';
import { defineConfig } from 'vite';
import { packedWasm } from './scripts/build/wasm.mjs';

// One file with every library in it, beside the page, so that the package has no dependencies.
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    target: 'node20',
    emptyOutDir: false,
    rolldownOptions: { output: { entryFileNames: 'cli.js', codeSplitting: false, topLevelVar: false } },
  },
  plugins: [
    packedWasm(),
    {
      name: 'finish-package',
      writeBundle() {
        chmodSync('dist/cli.js', 0o755);
        copyFileSync('src/report/report.schema.json', 'dist/report.schema.json');
      },
    },
  ],
});
