import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { duplicatesSchema } from '../../src/record/duplicates.ts';
import { micrograph, plateOf } from '../fixtures/specimens.ts';
import { figlens, folderWith, useApp } from './harness.ts';
import { button, choose, download, expectAccessible, expectTexts, link, pickWith } from './workbench.ts';

const app = useApp();
const first = await plateOf([micrograph(1), micrograph(2), micrograph(3), micrograph(4)]);
const second = await plateOf([micrograph(5), micrograph(6), micrograph(7), micrograph(2).flop()]);

it('compares a batch, lists a bad file as unchecked, and resumes', async () => {
  const [folder, out] = [folderWith({ 'a.png': first, 'b.png': second, 'bad.pdf': 'Some notes' }), folderWith()];
  const read = () => duplicatesSchema.parse(JSON.parse(readFileSync(join(out, 'duplicates.json'), 'utf8')));
  const run = await figlens('duplicates', folder, '--out', out);
  expect([run.status, run.output]).toEqual([1, expect.stringContaining('1 pair to look at')]);
  const { pairs, files } = read();
  expect(pairs).toMatchObject([
    { a: { file: 'a.png', page: 1 }, b: { file: 'b.png' }, transform: 'mirrored', explanation: null },
  ]);
  [280, 240, 520, 440].forEach((side, i) => expect(Math.abs(pairs[0].b.box[i] - side)).toBeLessThan(6));
  expect(files.map(({ pictures, unchecked }) => [pictures, unchecked])).toEqual([
    [4, []],
    [4, []],
    [0, [expect.stringContaining('neither a PDF')]],
  ]);

  const page = await app.newPage();
  await page.goto(pathToFileURL(join(out, 'duplicates.html')).href);
  expect(await page.locator('.pair [role=img]').count()).toBe(4);
  await expectAccessible(page, 800);

  writeFileSync(join(folder, 'bad.pdf'), first);
  expect((await figlens('duplicates', folder, '--out', out)).output).toContain('3 already up to date');
  expect((await figlens('duplicates', folder, '--out', out, '--csv', 'a.csv')).output).toContain('unknown option');
  expect(read().pairs.filter(({ explanation }) => explanation === 'same paper')).toHaveLength(4);
});

it('shows a pair from two documents, and keeps its verdict in the report and the library file', async () => {
  const page = await app.newPage();
  await page.goto(app.url());
  await choose(
    page,
    [first, second].map((buffer, i) => ({ name: `${'ab'[i]}.png`, mimeType: '', buffer })),
  );
  await link(page, 'Matching images').click();
  await page.getByText('B against A: mirrored').waitFor();
  for (const [mode, regions] of [
    ['Blink', 1],
    ['Contrast', 2],
    ['Difference', 1],
  ] as const) {
    await button(page, mode).click();
    await expect.poll(() => page.locator('.regions canvas').count()).toBe(regions);
  }
  const meanDifference = await page.locator('.regions canvas').evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return data.reduce((sum, value, i) => sum + (i % 4 ? 0 : value), 0) / (data.length / 4);
  });
  expect(meanDifference).toBeLessThan(8);
  await page.getByRole('textbox', { name: 'Note' }).fill('Ask for the <originals>');
  await button(page, 'Concern').click();
  await expectTexts(page.locator('.pairs .chip'), ['concern']);
  await expectAccessible(page, 1100);
  const report = String((await download(page, button(page, 'Report'))).bytes);
  expect(report).toMatch(/Marked as a concern.*Ask for the &lt;originals&gt;/s);

  await button(page, 'Library actions').click();
  const saved = await download(page, button(page, 'Save the library to a file'));
  const other = await app.newPage();
  await other.goto(app.url());
  await pickWith(other, button(other, 'restore a saved library'), saved.path);
  await link(other, 'Matching images').click();
  await button(other, 'Concern').and(other.locator('[aria-pressed=true]')).waitFor();
  expect(await other.getByRole('textbox', { name: 'Note' }).inputValue()).toBe('Ask for the <originals>');
});
