import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import type { Box } from '../../src/core/geometry.ts';
import { Plate } from '../fixtures/plate.ts';
import { analyseOn } from './batch-page.ts';
import { analyse, useApp, type Files } from './harness.ts';
import { button, choose, EXAMPLE, exportJson, link } from './workbench.ts';

const app = useApp();
const example = readFileSync(EXAMPLE);
const KIM_SCRIPT = /assets\/kim-/;

const png = ({ pixels: { data, ...size } }: Plate) =>
  sharp(data, { raw: { ...size, channels: 4 } })
    .png()
    .toBuffer();

async function typesOf(files: Files, classifier: string, skip = 'text,panels') {
  const { records } = await analyse(files, '--type-classifier', classifier, '--skip', skip);
  return Object.values(records).map(({ figures }) => figures.map(({ type }) => type));
}

it('types whole figures, and needs neither their text nor their panels', async () => {
  const shade = (x: number, y: number) => 110 + 50 * Math.sin(x / 9 + Math.sin(y / 20)) + 40 * Math.sin(y / 13);
  const paint = (plate: Plate, box: Box) => plate.fill(box, (x, y) => [shade(x, y), shade(y, x) / 2, 90]);
  const photo = await png(paint(new Plate(500, 400), [0, 0, 500, 400]));
  const [[ofPhoto], [, ...ofPaper]] = await typesOf({ 'photo.png': photo, 'a.pdf': example }, 'kim');
  expect([ofPhoto, ...ofPaper]).toEqual(['image', 'graph', 'model']);

  // Taken from a single panel's class, a type is never "mix".
  const both = await png(paint(new Plate(700, 400), [0, 0, 200, 200]).chart([300, 0, 700, 400]));
  expect(await typesOf({ 'both.png': both }, 'kim-rules')).toEqual([['mix']]);
});

it('gives no type when classes are skipped', async () => {
  expect(await typesOf({ 'a.pdf': example }, 'kim', 'text,panels,classes')).toEqual([[null, null, null]]);
});

it('is no part of the default download or of the offline copy', async () => {
  const page = await app.newPage();
  const asked: string[] = [];
  page.context().on('request', (request) => asked.push(request.url()));
  await page.goto(app.url('batch.html'));
  expect((await analyseOn(page, 'a.pdf', example, ['text', 'panels'])).figures).toHaveLength(3);
  expect(asked.filter((url) => KIM_SCRIPT.test(url))).toEqual([]);
  expect(readFileSync('dist/app/offline.json', 'utf8')).not.toMatch(KIM_SCRIPT);
});

it('joins the offline copy once chosen, follows a corrected caption, and gives way to a corrected class', async () => {
  const page = await app.newPage({ serviceWorkers: 'allow' });
  await page.goto(app.url());
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
  await button(page, 'Settings').click();
  await page.getByRole('combobox', { name: 'Figure type' }).selectOption('kim-svm');
  await page.keyboard.press('Escape');
  await choose(page, EXAMPLE);
  expect((await exportJson(page)).figures[2].type).toBe('model');
  const kept = await page.evaluate(async () => {
    const requests = await (await caches.open((await caches.keys())[0])).keys();
    return requests.map(({ url }) => url);
  });
  expect(kept).toContainEqual(expect.stringMatching(KIM_SCRIPT));

  await link(page, 'Figure 3').click();
  await button(page, 'Correct').click();
  const caption = page.getByRole('textbox', { name: 'Caption', exact: true });
  await caption.fill('Forest plot of the mean values. Error bars show the standard deviation.');
  await page.keyboard.press('Enter');
  await page.getByText('Type: Graph').waitFor();

  await page.locator('.panel-name').first().click();
  await page.getByRole('combobox', { name: 'Class of the panel' }).selectOption('GGEL');
  await caption.fill('Flowchart.');
  await page.keyboard.press('Enter');
  expect((await exportJson(page)).figures[2]).toMatchObject({ type: 'gel', caption: { text: 'Flowchart.' } });
});
