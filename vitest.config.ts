import { defineConfig } from 'vitest/config';
import { packedWasm } from './scripts/build/wasm.mjs';

export default defineConfig({
  test: {
    projects: [
      {
        plugins: [packedWasm()],
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser/**', 'test/built/**'],
          // Every rule test loads all platforms; sharing modules between files loads them once.
          isolate: false,
          testTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'built',
          include: ['test/{browser,built}/**/*.test.ts'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
          expect: { poll: { timeout: 20_000 } },
        },
      },
    ],
  },
});
