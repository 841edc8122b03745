import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { useApp } from './harness.ts';
import {
  button,
  download,
  drag,
  expectAccessible,
  expectCards,
  expectTexts,
  exportJson,
  link,
  openSaved,
} from './workbench.ts';

const app = useApp();
const sheet = (page: Page) => page.getByRole('application').locator('image').first();
const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const isLit = (locator) => expect.poll(() => locator.getAttribute('data-lit')).toBe('true');

async function type(page: Page, name: string, text: string) {
  await field(page, name).fill(text);
  await page.keyboard.press('Enter');
}

it('shows a figure with its overlays, text, panels and mentions', async () => {
  const page = await openSaved(await app.newPage({ permissions: ['clipboard-read', 'clipboard-write'] }), app.url());
  await link(page, 'Figure 1').click();
  const region = (text: string) => page.locator('.lines > g', { hasText: text });
  // A tile's label is a button with the same name.
  const line = (text: string) => button(page, text).and(page.locator('.line'));
  await line('GAPDH').hover();
  await isLit(region('GAPDH').locator('polygon'));
  await region('β-actin').hover();
  await isLit(line('β-actin'));
  await drag(region('GAPDH'), [0.02, 0.5], [0.98, 0.5]);
  expect(await page.evaluate(() => String(getSelection()))).toBe('GAPDH');

  const before = await sheet(page).screenshot();
  await button(page, 'Heatmap').click();
  await expect.poll(async () => (await sheet(page).screenshot()).equals(before)).toBe(false);
  const width = async () => (await sheet(page).boundingBox())!.width;
  const fitted = await width();
  await page.getByRole('application').press('+');
  await expect.poll(width).toBeGreaterThan(1.3 * fitted);

  const panel = await download(page, button(page, 'Download panel B'));
  expect([panel.name, String(panel.bytes.subarray(1, 4))]).toEqual(['example-fig-1b.png', 'PNG']);
  await button(page, 'Copy the figure').click();
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png']);

  await button(page, 'Next figure').click();
  await page.getByRole('heading', { name: 'Figure 2' }).waitFor();
  await page.locator('.panel-name').nth(1).click();
  await expect
    .poll(() => page.locator('.panel-detail .mentions li').allTextContents())
    .toEqual([expect.stringMatching(/^Page 1 Treated cultures .* \(Figure 2B\)\.$/)]);
  await button(page, 'Page 1').first().click();
  await page.getByRole('application', { name: 'Page 1' }).locator('.hit').waitFor();
  await button(page, 'Panels similar to panel A').click();
  await expect
    .poll(async () => (await page.locator('.card h2').allTextContents()).slice(0, 2))
    .toEqual(['Figure 2 A', 'Figure 2 B']);
});

it('corrects a figure, keeps each correction through a new crop, and undoes and redoes', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  const [original] = (await exportJson(page)).figures;
  await link(page, 'Figure 1').click();
  await button(page, 'Correct').click();
  await type(page, 'Caption', '<b>Mine</b>. (A) A cell. (B) A blot.');
  await button(page.locator('.line-list'), 'GAPDH').click();
  await type(page, 'Reading', 'Tubulin');
  await button(page, 'kDa').click();
  await button(page, 'Delete the text').click();
  await page.locator('.panel-name').first().click();
  await page.getByRole('combobox', { name: 'Class of the panel' }).selectOption('GGEL');
  await page.getByText('Type: Gel').waitFor();
  await button(page, 'Undo').click();
  await page.getByText('Type: Mix').waitFor();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await page.getByText('Type: Gel').waitFor();

  await button(page, 'Adjust crop').click();
  await drag(page.locator('[data-grip="0,-1"] circle'), [0.5, 0.4], [0.5, 0]);
  const [figure] = (await exportJson(page)).figures;
  expect(figure.box[1]).toBeLessThan(original.box[1] - 3);
  expect(figure).toMatchObject({
    edited: ['caption', 'text', 'box'],
    panels: [{ caption: 'A cell.', modality: { code: 'GGEL' }, edited: ['modality'] }, { caption: 'A blot.' }],
  });
  const texts = figure.text.map(({ text }) => text);
  expect(['Tubulin', 'ERK', 'GAPDH', 'kDa'].map((text) => texts.includes(text))).toEqual([true, true, false, false]);
  expect(await page.locator('.card').first().innerText()).toContain('<b>Mine</b>');
});

it('loses no move of a panel, and deletes a word that was just nudged', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  const [original] = (await exportJson(page)).figures;
  await link(page, 'Figure 1').click();
  await button(page, 'Correct').click();
  await button(page.locator('.line-list'), 'GAPDH').click();
  for (const key of ['ArrowRight', 'Delete']) await page.getByRole('group', { name: /The text's region/ }).press(key);
  await button(page.locator('.line-list'), 'GAPDH').waitFor({ state: 'detached' });
  await page.locator('.panel-name').first().click();
  const editor = page.getByRole('group', { name: /The panel's box/ });
  await editor.focus();
  const widthOf = async () => (await editor.locator('polygon').boundingBox())!.width;
  const before = await widthOf();
  for (let i = 0; i < 8; i++) for (const key of ['Shift+ArrowLeft', 'Enter']) await page.keyboard.press(key);
  const [{ panels, text }] = (await exportJson(page)).figures;
  const [[left, , right], [, , was]] = [panels[0].box, original.panels[0].box];
  expect((before * (was - right)) / (was - left)).toBeCloseTo(24, 0);
  expect(text.map(({ text }) => text)).not.toContain('GAPDH');
  expect(await page.getByRole('alert').count()).toBe(0);
});

it('analyses a drawn figure, panel and line', async () => {
  const page = await openSaved(await app.newPage(), app.url());
  const original = (await exportJson(page)).figures[2];
  await link(page, 'Figure 3').click();
  await button(page, 'Correct').click();
  await link(page, 'On the page').click();
  await page.getByRole('group', { name: /The figure's box/ }).press('Delete');
  await page.getByText('Deleted Figure 3').waitFor();
  await button(page, 'Draw a missed figure').click();
  await sheet(page).waitFor();
  const size = await Promise.all(['width', 'height'].map(async (side) => Number(await sheet(page).getAttribute(side))));
  const [left, top, right, bottom] = original.box.map((value, i) => (value + (i < 2 ? -3 : 3)) / size[i % 2]);
  await drag(sheet(page), [left, top], [right, bottom]);
  await type(page, 'Figure number', '3b');
  await link(page, 'Figure').click();

  await button(page, 'Randomised').click();
  const frame = (await sheet(page).boundingBox())!;
  const { x, y, width, height } = (await page.locator('.editor polygon').boundingBox())!;
  await button(page, 'Delete the text').click();
  await field(page, 'Reading').waitFor({ state: 'detached' });
  await button(page, 'Add text').click();
  const at = (x: number, y: number) => [(x - frame.x) / frame.width, (y - frame.y) / frame.height];
  await drag(sheet(page), at(x, y), at(x + width, y + height));
  await expect.poll(() => field(page, 'Reading').inputValue()).toBe('Randomised');

  await button(page, 'Add panel').click();
  await page.keyboard.press('Enter');
  const editor = page.getByRole('group', { name: /The panel's box/ });
  for (const key of ['Shift+ArrowRight', 'Enter']) await editor.press(key);
  const { figures, problems } = await exportJson(page);
  await expectCards(page, 'Figure 1', 'Figure 2', 'Figure 3b');
  expect(figures[2]).toMatchObject({
    page: 2,
    caption: original.caption,
    panels: [{}, { edited: ['box'], modality: { code: expect.any(String) } }],
  });
  expect(problems).toEqual([]);
});

it.each([
  ['light', 1280],
  ['dark', 390],
] as const)('has no serious axe violation and fits the screen, in %s at %i px', async (colorScheme, width) => {
  const page = await app.newPage({ colorScheme, reducedMotion: 'reduce' });
  const check = () => expectAccessible(page, width);
  await page.goto(app.url());
  await button(page, 'Choose files').waitFor();
  await check();
  await page.setViewportSize({ width: 1280, height: 800 });
  await openSaved(page, app.url());
  await page.getByRole('searchbox').fill('actin');
  await expectTexts(page.locator('.card mark.chip'), ['β-actin']);
  await check();
  await button(page, 'Export…').click();
  await check();
  await page.keyboard.press('Escape');
  await link(page, 'Figure 1').click();
  for (const name of ['Heatmap', 'Correct']) await button(page, name).click();
  await page.locator('.panel-name').first().click();
  await check();
  await link(page, 'example.pdf').click();
  await link(page, 'Pages').click();
  await sheet(page).waitFor();
  await check();
});
