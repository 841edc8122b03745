import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { UNKNOWN_ARTICLE } from '../../src/record/article.ts';
import { findAll } from '../../src/sources/jats/xml/elements.ts';
import { toPdf } from '../fixtures/paper.ts';
import { articlePages, DOSES, FACTS, GENES, LONG, SPANNED, tablePapers } from '../fixtures/tables.ts';
import { analyse, useApp } from './harness.ts';
import { button, choose, download, entries, expectAccessible, expectTexts, exportJson, link } from './workbench.ts';

describe('the record', () => {
  let run: Awaited<ReturnType<typeof analyse>>;
  const tablesOf = (name: string) => run.records[name].tables!;
  beforeAll(async () => {
    run = await analyse(await tablePapers(), '--skip', 'text,panels,classes', '--format', 'json,pdffigures2');
  });

  it("has the paper's own facts, and null for those that are not printed", () => {
    expect(run.records['article.pdf'].source).toMatchObject(FACTS);
    expect(run.records['long.pdf'].source).toMatchObject(UNKNOWN_ARTICLE);
  });

  it('has wrapped cells whole, and footnotes apart', () => {
    expect(tablesOf('article.pdf')[0]).toMatchObject({
      ...{ id: 'table-1', number: '1', page: 2, rows: GENES, headRows: 1, source: 'pdf' },
      caption: { label: 'Table 1.', text: 'What was measured.' },
      notes: ['Changes are given as logarithms.'],
    });
  });

  it('has a spanning head at its first row and column', () => {
    const { rows, spans, box } = tablesOf('article.pdf')[1];
    expect(rows).toEqual(SPANNED);
    expect(spans.map(Object.values)).toEqual([
      [0, 0, 2, 1],
      [0, 1, 1, 2],
      [0, 3, 1, 2],
    ]);
    expect(box).toEqual([50, 274, 290, 335].map((edge) => expect.closeTo(edge, -0.5)));
  });

  it('has a table without rules, and none for a caption in a list of files', () => {
    expect(tablesOf('article.pdf').slice(2)).toMatchObject([{ number: '3', rows: DOSES }]);
  });

  it('has a sideways table upright', () => {
    expect(tablesOf('sideways.pdf')).toMatchObject([{ rotation: 90, rows: DOSES }]);
  });

  it('has a table over three pages as one', () => {
    expect(tablesOf('long.pdf')).toMatchObject([{ page: 1, continued: [{ page: 2 }, { page: 3 }], rows: LONG }]);
  });

  it('gives captions under their tables the right ones', () => {
    expect(tablesOf('below.pdf').map(({ rows }) => rows)).toEqual([DOSES, [GENES[0], GENES[2]]]);
  });

  it('has the cells of a picture, and a problem for a caption with no table', () => {
    expect(tablesOf('picture.pdf')).toMatchObject([{ source: 'ocr', rows: DOSES }]);
    expect(run.records['picture.pdf'].problems).toContainEqual({
      page: 1,
      message: 'Found the caption of Table 2 but no table.',
    });
  });

  it("is exported with PDFFigures' entries for tables", () => {
    const found = JSON.parse(readFileSync(join(run.out, 'sideways.pdf.pdffigures2.json'), 'utf8'));
    expect(found).toMatchObject([{ figType: 'Table', name: '1', page: 1, imageText: DOSES.flat() }]);
  });
});

async function sheetOf(bytes: Uint8Array, sheet: number) {
  const parts = await new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false }).getEntries();
  const part = parts.find(({ filename }) => filename === `xl/worksheets/sheet${sheet}.xml`);
  const rows = findAll(parseXml(await part.getData(new TextWriter())).root!, ['row']);
  return rows.map((row) => findAll(row, ['c']).map((cell) => cell.attributes.t === 'inlineStr' && cell.text));
}

describe('the page', () => {
  const app = useApp();

  it('names, finds and corrects papers and their tables, and hands the cells on as text', async () => {
    const page = await app.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
    await page.goto(app.url());
    const file = async (name: string, pages: number) => ({
      ...{ name, mimeType: 'application/pdf' },
      buffer: Buffer.from(await toPdf(...articlePages().slice(0, pages))),
    });
    await choose(page, [await file('paper.pdf', 2), await file('again.pdf', 1)]);
    await expect.poll(() => page.getByRole('img', { name: 'in the library twice' }).count()).toBe(2);

    await page.getByRole('searchbox').fill('furrow');
    await link(page, '1 table').click();
    await link(page, 'Table 1').click();
    await expectTexts(page.locator('.cells mark'), ['furrow']);
    await page.locator('.table-crop image').waitFor();
    await page.getByRole('gridcell', { name: '007' }).click();
    await page.keyboard.press('ControlOrMeta+a');
    for (const key of ['0', '8', 'Enter', 'ArrowUp', 'Enter', 'End', '0', 'Enter']) await page.keyboard.press(key);
    const corrected = GENES.with(1, GENES[1].with(2, '1-30')).with(2, GENES[2].with(2, '08'));
    await expectTexts(page.locator('.cells :is(th, td)'), corrected.flat());
    await expectAccessible(page, 390);
    await page.setViewportSize({ width: 1280, height: 800 });

    expect(await sheetOf((await download(page, button(page, 'Save for Excel'))).bytes, 1)).toEqual(corrected);
    await button(page, 'Copy').click();
    await page.getByText('Copied').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("MARCH1\tTags receptors\t08\t'=1+1");

    await link(page, FACTS.title).click();
    await link(page, 'again.pdf').waitFor();
    await button(page, 'Correct the paper’s details').click();
    await page.getByLabel('Licence').fill('https://creativecommons.org/licenses/by/4.0/');
    await button(page, 'Save').click();
    await page.getByText('CC BY 4.0').waitFor();
    await page.reload();
    const { source, tables } = await exportJson(page);
    expect(source).toMatchObject({ ...FACTS, licence: 'CC BY 4.0', edited: ['licence'] });
    expect(tables![0]).toMatchObject({ rows: corrected, edited: ['rows'] });

    await page.getByRole('link', { name: /^All tables/ }).click();
    await expectTexts(page.locator('.table-list h2'), ['Table 1', 'Table 2', 'Table 3']);
    await page.getByLabel('Licence').selectOption('CC BY-NC');
    await page.getByText('No table matches').waitFor();
    expect(await entries(page).allInnerTexts()).toEqual(Array(2).fill(expect.stringContaining('Costa et al. 2019')));
  });
});
