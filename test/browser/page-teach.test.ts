import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { figlens, folderWith, readRecord, useApp } from './harness.ts';
import {
  button,
  choose,
  download,
  expectAccessible,
  expectCards,
  expectTexts,
  exportJson,
  link,
  openSaved,
} from './workbench.ts';

const app = useApp();
const NAME = '<img src=x onerror=alert(1)>/blot';
const file = (name: string, content: string | Buffer) => ({ name, mimeType: '', buffer: Buffer.from(content) });
const subclassesOf = ({ figures }) => figures.flatMap(({ panels }) => panels.map(({ modality }) => modality.subclass));
const map = (page: Page) => page.getByRole('application', { name: 'Map of the panels' });
const selection = (page: Page) => page.getByRole('group', { name: 'Selection' });

it('learns a named class, relabels after a preview, and hands the lesson on', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  await link(page, 'Figure 1').click();
  const blot = (await download(page, button(page, 'Download panel B'))).bytes;
  await button(page, 'Correct').click();
  await page.locator('.panel-name').nth(1).click();
  await page.getByRole('combobox', { name: 'Class of the panel' }).selectOption('New class…');
  await page.getByRole('textbox', { name: 'Name' }).fill(NAME);
  await button(page, 'Relabel').click();
  await expect.poll(() => page.locator('.class-name').nth(1).textContent()).toBe(NAME);
  await choose(page, file('blot.png', blot));
  await page.getByRole('heading', { name: 'blot.png', exact: true }).waitFor();
  const untaught = await exportJson(page);

  await link(page, 'Teach').click();
  await link(page, NAME).waitFor();
  await expectAccessible(page, 1280);
  await button(page, 'Learn from my labels').click();
  await expectTexts(page.locator('.proposed:not(.question) .panel-source .hint'), ['blot.png']);
  await expectAccessible(page, 1280);
  await button(page, 'Relabel 1 panel').click();
  await button(page, 'Undo').click();
  await button(page, 'Learn from my labels').waitFor();
  await page.keyboard.press('Control+Shift+z');
  await button(page, 'Learn again').waitFor();
  await page.reload();
  const lesson = String((await download(page, button(page, 'Export the lesson'))).bytes);
  await link(page, NAME).click();
  await expectCards(page, 'Unnumbered figure', 'Figure 1');
  await expectTexts(page.locator('.card .chip'), [NAME, NAME]);
  await page.getByRole('link', { name: /^blot\.png/ }).click();
  expect((await exportJson(page)).figures[0].panels[0].modality).toMatchObject({
    code: 'GGEL',
    subclass: NAME,
    untaught: untaught.figures[0].panels[0].modality,
  });

  // A newcomer's page learns again from the pictures of a lesson that is for another classifier.
  const foreign = lesson.replace(/"classifier":"\w+"/, '"classifier":"another"');
  const other = await app.newPage();
  await other.goto(app.url());
  await choose(other, file('cut.figlens-taught', lesson.slice(0, 999)));
  await other.getByRole('alert').getByText('cut short').waitFor();
  await choose(other, file('old.figlens-taught', foreign));
  await button(other, 'Keep the lesson').click();
  await button(other, 'Export the lesson').waitFor();
  await choose(other, file('blot.png', blot));
  expect(subclassesOf(await exportJson(other))).toEqual([NAME]);

  const folder = folderWith({ 'blot.png': blot, lesson, foreign });
  const run = (...flags: string[]) =>
    figlens('analyse', join(folder, 'blot.png'), '--out', folder, '--skip', 'text', ...flags);
  const result = () => subclassesOf(readRecord(join(folder, 'blot.png.json')));
  await run('--taught', join(folder, 'lesson'));
  expect((await run('--taught', join(folder, 'lesson'))).output).toContain('up to date');
  for (const [name, cause] of Object.entries({
    'blot.png': 'not a file of',
    none: 'no such file',
  }))
    expect(await run('--taught', join(folder, name))).toEqual({ status: 1, output: expect.stringContaining(cause) });
  expect(result()).toEqual([NAME]);
  await run();
  expect(result()).toEqual([undefined]);
  await run('--taught', join(folder, 'foreign'));
  expect(result()).toEqual([NAME]);
});

it('maps a library, and selects by lasso and by keyboard', async () => {
  const page = await app.newPage({ colorScheme: 'dark', reducedMotion: 'reduce' });
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await openSaved(page, app.url());
  const before = await exportJson(page);
  const total = subclassesOf(before).length;
  expect(fetched.filter((url) => /\/(map|teach-view)-/.test(url))).toEqual([]);

  await link(page, 'Map').click();
  await button(page, 'Lasso').click();
  const { x, y, width, height } = (await map(page).boundingBox())!;
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  for (const [across, down] of [
    [width - 5, 5],
    [width - 5, height - 5],
    [5, height - 5],
  ])
    await page.mouse.move(x + across, y + down);
  await page.mouse.up();
  await selection(page).getByText(`${total} selected`).waitFor();
  await button(page, 'Relabel…').click();
  await page.getByRole('combobox', { name: 'Class' }).selectOption('Table');
  await button(page, 'Relabel').click();
  await expectTexts(page.locator('.map-legend button'), [`Table${total}`]);
  await button(page, 'Undo').click();
  await page.locator('.map-legend').getByText('Gel or blot').waitFor();

  await map(page).focus();
  for (const key of ['ArrowRight', 'Space', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('heading', { name: /^Figure \d$/ }).waitFor();
  await page.keyboard.press('Escape');
  await map(page).and(page.locator(':focus')).waitFor();
  await button(selection(page), 'Export…').click();
  const zip = unzipSync((await download(page, button(page, 'Export'))).bytes);
  expect(Object.keys(zip).filter((name) => name.includes('panels/'))).toHaveLength(1);
  await page.getByRole('link', { name: /example\.pdf/ }).click();
  expect(await exportJson(page)).toEqual(before);

  await link(page, 'Map').click();
  await page.locator('.map-legend button').first().click();
  await expectAccessible(page, 390);
});
