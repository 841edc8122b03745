import { defineConfig } from 'vitest/config';
import { buildInfo } from './build/build-info.ts';

/** A software GPU needs every core, or it does not start in time. */
const ON_SOFTWARE_GPU = ['test/browser/backends.test.ts'];

export default defineConfig({
  define: { __BUILD_INFO__: buildInfo() },
  test: {
    setupFiles: ['test/seed.ts'],
    projects: [
      // Most tests spend much of their time waiting for a browser, so two files run at a time.
      {
        extends: true,
        test: { name: 'main', include: ['test/**/*.test.ts'], exclude: ON_SOFTWARE_GPU, maxWorkers: 2 },
      },
      { extends: true, test: { name: 'gpu', include: ON_SOFTWARE_GPU, maxWorkers: 1, sequence: { groupOrder: 1 } } },
    ],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
