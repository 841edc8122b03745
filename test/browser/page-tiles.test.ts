import { Uint8ArrayReader, TextWriter, ZipReader } from '@zip.js/zip.js';
import { fromArrayBuffer } from 'geotiff';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { iou } from '../../src/core/geometry.ts';
import { BAR, MICROGRAPHS, SIZE, STRIP_LABELS, STRIPS, tiledFigure } from '../fixtures/tiled.ts';
import { useApp } from './harness.ts';
import { button, choose, download, drag, expectAccessible, exportJson } from './workbench.ts';

const app = useApp();
const tileButton = (page: Page, name: string) => button(page.locator('.tile-list'), name);
const shareOf = (x: number, y: number) => [x / SIZE[0], y / SIZE[1]];

it('finds, searches, measures, saves and corrects the tiles of a flattened figure', async () => {
  const page = await app.newPage();
  await page.goto(app.url());
  await choose(page, { name: 'tiled.png', mimeType: 'image/png', buffer: await tiledFigure() });
  await page.locator('.card').waitFor();
  const tiles = (await exportJson(page)).figures[0].panels.flatMap((panel) => panel.tiles ?? []);
  expect(tiles.map(({ rowLabel, columnLabel }) => [rowLabel, columnLabel])).toEqual([
    ...STRIP_LABELS.map((label) => [label, null]),
    ...['Control', 'Treated'].flatMap((row) => ['DAPI', 'Vimentin'].map((column) => [row, column])),
  ]);
  [...STRIPS, ...MICROGRAPHS].forEach((box, i) => expect(iou(tiles[i].box, box)).toBeGreaterThan(0.9));
  expect(tiles.map(({ scaleBar }) => scaleBar?.text ?? null)).toEqual([...Array<null>(6).fill(null), '20 µm']);
  expect(iou(tiles[6].scaleBar!.box, BAR)).toBeGreaterThan(0.9);

  await page.getByRole('searchbox').fill('blot p-ERK');
  await page.getByRole('list', { name: 'Tiles found' }).getByRole('listitem', { name: 'p-ERK' }).waitFor();
  await page.locator('.card h2 a').click();
  await expect.poll(() => page.locator('.tile-list [data-found=true]').allTextContents()).toEqual(['p-ERK']);

  const picture = page.getByRole('application').locator('image').first();
  await button(page, 'Ruler').click();
  await drag(picture, shareOf(800, 400), shareOf(920, 400));
  await expect.poll(async () => parseFloat((await page.locator('.ruler-reading').textContent())!)).toBeCloseTo(30, 0);
  await drag(picture, shareOf(700, 330), shareOf(900, 330));
  expect(await page.locator('.ruler-reading').textContent()).toBe('Keep both ends within one picture');

  await tileButton(page, 'Treated · Vimentin').click();
  await expectAccessible(page, 1280);
  const { name, bytes } = await download(page, button(page, 'Download the tile'));
  const tiff = await (await fromArrayBuffer(Uint8Array.from(bytes).buffer)).getImage();
  const [pixels, units] = (await tiff.fileDirectory.loadValue(282)) as number[];
  expect([name.slice(-4), await tiff.fileDirectory.loadValue(270)]).toEqual([
    '.tif',
    expect.stringContaining('unit=micron'),
  ]);
  expect(pixels / units).toBeCloseTo(4, 1);

  // The ruler gives a scale to a picture that has no bar.
  await button(page, 'Correct').click();
  await tileButton(page, 'Control · DAPI').click();
  await drag(picture, shareOf(600, 250), shareOf(700, 250));
  for (const [field, typed] of [
    ["Ruler's length", '50 um'],
    ['Row label', 'Vehicle'],
  ]) {
    await page.getByRole('textbox', { name: field }).fill(typed);
    await page.keyboard.press('Enter');
    await page.locator('.tile-detail').getByText('Bar 50 µm').waitFor();
  }
  await tileButton(page, 'Vehicle · DAPI').waitFor();

  await page.locator('.figure-name a').click();
  await button(page, 'Export…').click();
  const zip = await download(page, button(page.getByRole('dialog'), 'Export'));
  const entries = await new ZipReader(new Uint8ArrayReader(zip.bytes)).getEntries();
  const paths = entries
    .map(({ filename }) => filename.replace(/^.*\/tiles\/.*-(\d)/, '$1'))
    .filter((it) => /^\d/.test(it));
  expect(paths).toEqual(['1.png', '2.png', '3.png', '1.tif', '2.png', '3.png', '4.tif']);
  const list = entries.find(({ filename }) => filename.endsWith('/tiles.csv'));
  expect(list?.directory === false && (await list.getData(new TextWriter()))).toMatch(
    /1\.tif,.*,Vehicle,DAPI,50 µm,(4\.9\d*|5(\.0\d*)?)e-7/,
  );
});
