import { defineConfig } from 'vitest/config';
import { buildInfo } from './build/build-info.ts';

export default defineConfig({
  define: { __BUILD_INFO__: buildInfo() },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/seed.ts'],
    // Each browser test keeps every core busy by itself.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
