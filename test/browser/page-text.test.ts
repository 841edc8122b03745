import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { type Box, boundsOf, shareInside } from '../../src/core/geometry.ts';
import { type Label, lettered } from '../fixtures/lettering.ts';
import { useApp } from './harness.ts';
import { button, choose, drag, exportJson } from './workbench.ts';

const app = useApp();
// Larger than the published localiser's limit, so that it shrinks the figure as well as tiling it.
const [WIDTH, HEIGHT] = [720, 360];
const LABELS: Label[] = [
  { text: 'Wild type', at: [100, 60], size: 20 },
  { text: 'Scale', at: [400, 150], size: 20 },
  { text: '10 µm', at: [400, 180], size: 20 },
  { text: 'Relative expression', at: [50, 300], size: 20, degrees: -90 },
];

async function addFigure(page: Page) {
  const buffer = await lettered(WIDTH, HEIGHT, LABELS).png().toBuffer();
  await choose(page, { name: 'labels.png', mimeType: 'image/png', buffer });
  await page.locator('.card').waitFor();
  return (await exportJson(page)).figures[0];
}

async function openPage() {
  const page = await app.newPage();
  const requested: string[] = [];
  page.context().on('request', (request) => requested.push(request.url()));
  await page.goto(app.url());
  return { page, downloaded: (path: string) => requested.some((url) => url.includes(path)) };
}

it('finds text with the published localiser when it is chosen', async () => {
  const { page, downloaded } = await openPage();
  await button(page, 'Settings').click();
  await page.getByRole('combobox', { name: 'Text localiser' }).selectOption('full-resolution');
  await page.keyboard.press('Escape');
  const { text } = await addFigure(page);
  expect(text.map(({ text }) => text)).toEqual(expect.arrayContaining(['Wild type', 'Scale', '10 µm']));
  expect(shareInside(boundsOf(text[0].quad), [95, 40, 190, 70])).toBe(1);
  expect(downloaded('models/full-resolution-localiser/weights.bin')).toBe(true);
});

it('downloads neither the published localiser nor tesseract.js for a clear figure', async () => {
  const { page, downloaded } = await openPage();
  expect((await addFigure(page)).text).toHaveLength(LABELS.length);
  expect(['models/localiser/', 'full-resolution', '/tesseract/'].map(downloaded)).toEqual([true, false, false]);
});

it('reads an outline as one line, be it loose, upright or round two rows', async () => {
  const { page } = await openPage();
  await addFigure(page);
  await page.locator('.card h2 a').click();
  await button(page, 'Correct').click();
  const outlines: [Box, string][] = [
    [[75, 25, 230, 90], 'Wild type'],
    [[30, 120, 58, 305], 'Relative expression'],
    [[390, 125, 470, 192], 'Scale 10 µm'],
    [[500, 250, 600, 280], ''],
  ];
  for (const [[x0, y0, x1, y1], expected] of outlines) {
    await button(page, 'Add text').click();
    await drag(
      page.getByRole('application').locator('image').first(),
      [x0 / WIDTH, y0 / HEIGHT],
      [x1 / WIDTH, y1 / HEIGHT],
    );
    await expect.poll(() => page.getByRole('textbox', { name: 'Reading', exact: true }).inputValue()).toBe(expected);
  }
  const loose = (await exportJson(page)).figures[0].text.find(({ text, edited }) => edited && text === 'Wild type')!;
  expect(shareInside(boundsOf(loose.words[1].quad), [140, 40, 190, 70])).toBe(1);
});
