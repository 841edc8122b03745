/** Builds the app, the API with its types, and the command line into dist/, unless they are already built from these very sources. */
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildInfo } from './build-info.ts';

const STAMP = 'dist/build.txt';
const { build } = buildInfo();

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== build) {
  rmSync(STAMP, { force: true });
  const vite = await import('vite');
  await vite.build({ mode: 'production' });
  await vite.build({ configFile: 'build/vite.cli.config.ts' });
  execSync('npx tsc -p tsconfig.api.json', { stdio: 'inherit' });
  writeFileSync(STAMP, build);
}
