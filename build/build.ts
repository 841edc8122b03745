/** Builds the app and the command line into dist/, unless they are already built from these very sources. */
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildInfo } from './build-info.ts';

const STAMP = 'dist/build.txt';
const { build } = buildInfo();

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== build) {
  rmSync(STAMP, { force: true });
  const vite = await import('vite');
  await vite.build({ mode: 'production' });
  await vite.build({ configFile: 'build/vite.cli.config.ts' });
  writeFileSync(STAMP, build);
}
