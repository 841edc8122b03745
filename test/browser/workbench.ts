/** The page as a user handles it. */
import { cpSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { recordSchema } from '../../src/record/schema.ts';

/**
 * The example paper as Figlens 0.1 saved it, with the caption of Figure 3 corrected.
 * Never make it afresh: every later release must open this very file.
 */
export const LIBRARY_V1 = 'test/fixtures/library-v1.figlens';
export const EXAMPLE = 'public/example.pdf';

export const button = (page: Page | Locator, name: string) => page.getByRole('button', { name, exact: true });
export const link = (page: Page | Locator, name: string) => page.getByRole('link', { name, exact: true });
export const entries = (page: Page) => page.getByRole('navigation', { name: 'Library' }).getByRole('listitem');
export const choose = (page: Page, files: Parameters<Locator['setInputFiles']>[0]) =>
  page.locator('input[type=file]').setInputFiles(files);

export const expectTexts = (locator: Locator, texts: unknown[]) =>
  expect.poll(() => locator.allTextContents()).toEqual(texts);
export const expectCards = (page: Page, ...titles: string[]) => expectTexts(page.locator('article.card h2'), titles);

export async function pickWith(page: Page, control: Locator, path: string) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), control.click()]);
  await chooser.setFiles(path);
}

/** Waits until what an earlier Figlens stored is up to date. */
export async function renewed(page: Page) {
  for (const state of ['attached', 'detached'] as const)
    await page.getByRole('progressbar', { name: 'Renewal' }).waitFor({ state });
}

/** `LIBRARY_V1` as this build renews and saves it. It is made once. */
async function savedLibrary(other: Page, url: string) {
  const path = `out/test/library-${readFileSync('dist/build.txt', 'utf8')}.figlens`;
  if (existsSync(path)) return path;
  const page = await other.context().browser()!.newPage({ serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await choose(page, LIBRARY_V1);
  await renewed(page);
  await button(page, 'Library actions').click();
  // Another test file may be making it too.
  cpSync((await download(page, button(page, 'Save the library to a file'))).path, `${path}.${process.pid}`);
  renameSync(`${path}.${process.pid}`, path);
  await page.close();
  return path;
}

/** Starts from a saved library, which is quicker than an analysis. */
export async function openSaved(page: Page, url: string, path?: string) {
  path ??= await savedLibrary(page, url);
  // For somebody who has been here before, the models are not started ahead.
  await page.addInitScript(`localStorage['figlens-preferences'] ??= '{"hadDocuments":true}'`);
  await page.goto(url);
  await pickWith(page, button(page, 'restore a saved library'), path);
  await button(page, 'Dismiss').click();
  await entries(page).getByRole('link').click();
  await expectCards(page, 'Figure 1', 'Figure 2', 'Figure 3');
  return page;
}

export async function download(page: Page, control: Locator) {
  const [file] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return { name: file.suggestedFilename(), path: await file.path(), bytes: readFileSync(await file.path()) };
}

/** The record of the open document, or of the open figure's. */
export async function exportJson(page: Page) {
  if (await page.locator('.figure-name a').isVisible()) await page.locator('.figure-name a').click();
  return recordSchema.parse(JSON.parse(String((await download(page, button(page, 'Export JSON'))).bytes)));
}

/** Between two points of an element, given as shares of its width and height. */
export async function drag(element: Locator, from: number[], to: number[]) {
  await element.waitFor();
  const { x, y, width, height } = (await element.boundingBox())!;
  const { mouse } = element.page();
  await mouse.move(x + from[0] * width, y + from[1] * height);
  await mouse.down();
  await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 3 });
  await mouse.up();
}

/** Keeps the classifier from loading, so that an analysis stays under way. Returns what lets it go on. */
export async function stall(page: Page, path = '**/models/classifier/weights.bin') {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(path, (route) => released.then(() => route.continue()));
  return release;
}

/** No serious axe violation, and nothing wider than the screen. */
export async function expectAccessible(page: Page, width: number) {
  await page.setViewportSize({ width, height: 800 });
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const violations = `axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact)).map(({ id, nodes }) => id + ' ' + nodes[0].html))`;
  expect(await page.evaluate(violations)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
}
