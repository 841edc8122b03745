import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { buildInfo } from './build/build-info.ts';

/** The slowest first, so that neither core is left waiting at the end. */
const ORDER = [/backends\.test/, /\/page-/, /\/browser\//, /./];

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rankOf = ({ moduleId }: TestSpecification): number => ORDER.findIndex((kind) => kind.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}

export default defineConfig({
  define: { __BUILD_INFO__: buildInfo() },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/seed.ts'],
    // Most tests spend much of their time waiting for a browser, so two files run at a time.
    maxWorkers: 2,
    sequence: { sequencer: SlowestFirst },
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
