import { readFileSync } from 'node:fs';
import { PDFDict, PDFDocument, PDFName } from 'pdf-lib';
import { beforeAll, expect, it } from 'vitest';
import { boundsOf, shareInside } from '../../src/core/geometry.ts';
import type { DocumentRecord } from '../../src/record/schema.ts';
import { analyse } from './harness.ts';

const files = { 'example.pdf': readFileSync('public/example.pdf') };
const wordsOf = (figure) => figure.text.flatMap((line) => line.words.map((word) => word.text.normalize('NFKC')));

let record: DocumentRecord;
beforeAll(async () => {
  const run = await analyse(files);
  expect(run).toMatchObject({ status: 0, output: expect.stringContaining('2 pages, 3 figures, 5 panels') });
  record = run.records['example.pdf'];
});

it('finds each figure with its caption and mentions', () => {
  expect(record.figures).toMatchObject([
    { number: '1', page: 1, type: 'mix', mentions: { length: 3 } },
    { number: '2', page: 2, type: 'graph', mentions: { length: 3 } },
    { number: '3', page: 2, type: 'model', caption: { text: 'Flowchart of the cultures, from seeding to analysis.' } },
  ]);
  expect(record.problems).toEqual([]);
});

it('splits and classifies the panels', () => {
  const panels = record.figures.flatMap((figure) => figure.panels);
  expect(panels.map((panel) => `${panel.label} ${panel.modality?.code}`)).toEqual([
    expect.stringMatching(/^A DM/),
    'B GGEL',
    'A GFIG',
    'B GFIG',
    'null GFLO',
  ]);
  expect(panels[1].caption).toContain('Western blot of lysates');
});

it('reads the text of a picture, with its Greek letters', () => {
  expect(wordsOf(record.figures[0])).toEqual(expect.arrayContaining(['β-actin', 'GAPDH', 'p-ERK', 'μm', '(μM)', '37']));
  expect(new Set(record.figures[0].text.map((line) => line.source))).toEqual(new Set(['ocr']));
});

it("takes the text of vector art from the PDF, once, and in the page's coordinates", () => {
  const { text, box } = record.figures[1];
  expect(text.filter((line) => line.text === 'Viability (%)')).toMatchObject([{ source: 'pdf' }]);
  for (const line of text) expect(shareInside(boundsOf(line.quad), box), line.text).toBeGreaterThan(0.5);
});

it('reads with tesseract.js alone when asked, and leaves out skipped stages', async () => {
  const { records } = await analyse(files, '--reader', 'tesseract', '--skip', 'panels,classes');
  const [figure] = records['example.pdf'].figures;
  expect(wordsOf(figure)).toContain('GAPDH');
  expect(figure).toMatchObject({ type: null, panels: [{ label: null, modality: null }] });
});

it('loses no page to a broken font', async () => {
  const pdf = await PDFDocument.load(files['example.pdf']);
  for (const [, object] of pdf.context.enumerateIndirectObjects()) {
    const isItalic = object instanceof PDFDict && String(object.get(PDFName.of('BaseFont'))).includes('Italic');
    if (isItalic) object.delete(PDFName.of('DescendantFonts'));
  }
  const { records } = await analyse({ 'broken.pdf': await pdf.save() }, '--skip', 'text,panels,classes');
  expect(records['broken.pdf'].figures.map((figure) => figure.number)).toEqual(['1', '2', '3']);
});
