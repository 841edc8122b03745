import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import packageJson from '../package.json' with { type: 'json' };
import type { BuildInfo } from '../src/engine/build-info.ts';

const SOURCES = ['src', 'workers', 'public', 'build', 'index.html', 'batch.html', 'vite.config.ts', 'package.json'];
const MODELS = 'public/models';

export function buildInfo(): BuildInfo {
  const names = readdirSync(MODELS).filter((name) => existsSync(join(MODELS, name, 'weights.bin')));
  const models = Object.fromEntries(names.map((name) => [name, digest([join(MODELS, name, 'weights.bin')])]));
  return { version: packageJson.version, build: digest(SOURCES), models };
}

function digest(paths: string[]): string {
  const hash = createHash('sha256');
  const add = (path: string): void => {
    if (statSync(path).isFile()) hash.update(readFileSync(path));
    else for (const name of readdirSync(path).sort()) add(join(path, name));
  };
  paths.forEach(add);
  return hash.digest('hex').slice(0, 12);
}
