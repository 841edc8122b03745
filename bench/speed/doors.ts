/** Times the same work through the command line, the API and the page, each from a cold start. */
import { rmSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { sum } from '../../src/core/collections.ts';
import { withPage } from '../open-page.ts';
import { printTable, run, seconds, type Measures } from '../support.ts';
import { measureUsage } from './usage.ts';

const OUT = 'out/doors';
const [EXPORT, DUPLICATES] = ['analysis and exports, seconds', 'analysis and duplicates, seconds'];
/** Pictures and record, tables, and the charts' values. */
const FORMATS = ['zip', 'xlsx', 'data'];
/** A little longer than a worker may stay idle. */
const REST_MS = 40_000;

export async function benchDoors(paths: string[], options: { library?: string; pageOnly?: boolean }): Promise<void> {
  const page = await withPage('auto', (page, url) => byPage(page, url, paths, options.pageOnly));
  const { library } = options;
  if (library)
    page['renewal, seconds'] = await withPage('auto', (page, url) => seconds(() => renew(page, url, library)));
  printTable(options.pageOnly ? { page } : { page, 'command line': await byCommand(paths), API: await byApi(paths) });
}

async function byCommand(paths: string[]): Promise<Measures> {
  rmSync(OUT, { recursive: true, force: true });
  const figlens = (...args: string[]) =>
    seconds(() => run([process.execPath, 'dist/cli/figlens.js', ...args, ...paths, '--out', OUT]).finished);
  return { [EXPORT]: await figlens('analyse', '--format', FORMATS.join()), [DUPLICATES]: await figlens('duplicates') };
}

async function byApi(paths: string[]): Promise<Measures> {
  const program = (work: string) => {
    const source = `await using analyser = await (await import('figlens')).createAnalyser();
      const paths = process.argv.slice(1);
      await ${work};`;
    return seconds(() => run([process.execPath, '--input-type=module', '--eval', source, ...paths]).finished);
  };
  return {
    [EXPORT]: await program(`Promise.all(paths.map((path) => analyser.export(path, ${JSON.stringify(FORMATS)})))`),
    [DUPLICATES]: await program('analyser.duplicates(paths)'),
  };
}

async function byPage(page: Page, url: string, paths: string[], memoryOnly = false): Promise<Measures> {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const downloading = (press: () => Promise<void>) =>
    seconds(() => Promise.all([page.waitForEvent('download'), press()]));
  const usage = await measureUsage(process.pid, work(page, url, paths, 'Analysis'));
  if (memoryOnly) {
    await page.waitForTimeout(REST_MS);
    return { ...usage, 'MB after a rest': (await measureUsage(process.pid, Promise.resolve()))['peak MB'] };
  }
  const exports: Record<string, number> = {};
  for (const format of FORMATS) {
    await button('Export…').click();
    await page.locator(`[name=format][value=${format}]`).check();
    exports[`${format} alone, seconds`] = await downloading(() => button('Export').click());
  }
  const comparing = await downloading(async () => {
    await page.getByRole('link', { name: 'Matching images', exact: true }).click();
    await button('Report').click();
  });
  return {
    [EXPORT]: usage.seconds! + sum(Object.values(exports), (it) => it),
    [DUPLICATES]: usage.seconds! + comparing,
    'analysis alone, seconds': usage.seconds,
    ...exports,
    'peak MB': usage['peak MB'],
  };
}

const renew = (page: Page, url: string, library: string) => work(page, url, [library], 'Renewal');

/** Gives the page its files, and waits for the progress bar to come and go. */
async function work(page: Page, url: string, paths: string[], name: string): Promise<void> {
  await page.goto(url);
  await page.locator('input[type=file]').first().setInputFiles(paths);
  // Playwright's own waiting would search the page by roles many times a second.
  for (const isShown of [true, false]) {
    const isThere = () => page.evaluate((name) => !!document.querySelector(`.progress[aria-label=${name}]`), name);
    while ((await isThere()) !== isShown) await page.waitForTimeout(100);
  }
}
