import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { listInputs } from '../../src/cli/list-inputs.ts';

// Root may read any folder, so the refusal is staged.
vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const readdir = (path, ...rest) =>
    String(path).endsWith('shut') ? Promise.reject(new Error('EACCES')) : real.readdir(path, ...rest);
  return { ...real, readdir };
});

it('names a sub-folder that cannot be read, and lists the rest', async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'figlens-'));
  mkdirSync(join(folder.path, 'shut'));
  writeFileSync(join(folder.path, 'z.pdf'), '%PDF-1.7');
  expect((await listInputs([folder.path])).map(({ name, trouble }) => [name, trouble])).toEqual([
    ['shut', expect.stringContaining('no permission')],
    ['z.pdf', undefined],
  ]);
});
