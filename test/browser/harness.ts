/** Runs the production build as users do: in a real browser, and through the command line. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { FOR_BUSY_CORES, WITHOUT_EXTRAS } from '../../src/api/node/browser.ts';
import { findBrowser } from '../../src/api/node/find-browser.ts';
import { serve, type Site } from '../../src/api/node/serve.ts';
import { recordSchema, type DocumentRecord } from '../../src/record/schema.ts';

export const FIGLENS = resolve('dist/cli/figlens.js');

/** Call at the top of a test file. Each `newPage` has its own empty storage, and closes with its test. */
export function useApp({ gpu = false } = {}) {
  let site: Site;
  let browser: Browser;
  beforeAll(async () => {
    site = await serve('dist/app', 0);
    browser = await chromium.launch({
      executablePath: findBrowser(),
      args: [WITHOUT_EXTRAS, FOR_BUSY_CORES, ...(gpu ? ['--enable-gpu', '--enable-unsafe-webgpu'] : ['--disable-gpu'])],
    });
  });
  afterAll(async () => {
    await browser.close();
    site.close();
  });
  return {
    url: (path = '') => site.url + path,
    async newPage(options: BrowserContextOptions = {}) {
      const context = await browser.newContext({ serviceWorkers: 'block', ...options });
      context.setDefaultTimeout(120_000);
      // Test files already run side by side, so a second vision worker would only cost its start.
      if (!gpu)
        await context.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 }));
      onTestFinished(() => context.close());
      return context.newPage();
    },
  };
}

export type Files = Record<string, Uint8Array | string>;

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** A scratch folder that holds `files`, by their paths. */
export function folderWith(files: Files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'figlens-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export async function figlens(...args: string[]) {
  const child = spawn(process.execPath, [FIGLENS, ...args]);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  const [status] = await once(child, 'close');
  return { status: status as number, output };
}

export const readRecord = (path: string) => recordSchema.parse(JSON.parse(readFileSync(path, 'utf8')));

/** One `figlens analyse` run over all of `files`. Starting the browser is the slow part, so pass many at once. */
export async function analyse(files: Files, ...flags: string[]) {
  const [folder, out] = [folderWith(files), folderWith()];
  const run = await figlens('analyse', folder, '--out', out, ...flags);
  const records: Record<string, DocumentRecord> = {};
  for (const name of Object.keys(files)) {
    if (existsSync(join(out, `${name}.json`))) records[name] = readRecord(join(out, `${name}.json`));
  }
  return { ...run, records, folder, out };
}
