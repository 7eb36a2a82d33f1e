import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { bundledLicenses } from './scripts/build/licenses.mjs';
import { finishSite } from './scripts/build/site.mjs';
import { packedWasm } from './scripts/build/wasm.mjs';

const licenses = bundledLicenses();

export default defineConfig({
  plugins: [svelte(), licenses.collector(), viteSingleFile(), finishSite(licenses)],
  publicDir: false,
  // Only inline classic workers both obey the page's policy and start from file://.
  worker: {
    format: 'iife',
    // Constants that stay `const` are folded into hot loops.
    rolldownOptions: { checks: { pluginTimings: false }, output: { topLevelVar: false } },
    plugins: () => [packedWasm(), licenses.collector()],
  },
  build: {
    // The first releases with light-dark(), which the colours rest on.
    target: ['chrome123', 'firefox128', 'safari17.5'],
    modulePreload: false,
    rolldownOptions: {
      checks: { pluginTimings: false },
    },
    reportCompressedSize: false,
    // The command line is built into the same folder.
    emptyOutDir: false,
  },
});
