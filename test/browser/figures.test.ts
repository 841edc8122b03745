import { PDFDocument, PDFName } from 'pdf-lib';
import { beforeAll, describe, expect, it } from 'vitest';
import { iou } from '../../src/core/geometry.ts';
import { LONG, plain, TOP } from '../fixtures/layout-parts.ts';
import { ARTWORK, CAPTIONS, PAGES, SCANS } from '../fixtures/layouts.ts';
import { DOCUMENTS, LABELS, LEGENDS, STRAYS } from '../fixtures/hard-layouts.ts';
import { damagedFiles, portfolio } from '../fixtures/damaged-pdfs.ts';
import { FULL, Page, toPdf } from '../fixtures/paper.ts';
import { analyse } from './harness.ts';

const GROUPS = {
  captions: CAPTIONS,
  artwork: ARTWORK,
  pages: PAGES,
  scans: SCANS,
  labels: LABELS,
  legends: LEGENDS,
  strays: STRAYS,
  documents: DOCUMENTS,
};

const CITING = [
  'Growth was fast (Figs. 1–3).',
  'It slowed later, as Smith et al. found (Fig. 2B and 4).',
  'The controls in Fig-\nure 4 did not grow.',
  'See Supplementary Fig. 1, Sup. Fig. 2 and Table 3.',
];

/** Appends a sticky note over the figure, as a viewer saves one. */
async function withNote(bytes: Buffer) {
  const pdf = await PDFDocument.load(bytes, { updateMetadata: false });
  const { node, ref } = pdf.getPage(0);
  node.set(PDFName.of('Annots'), pdf.context.obj([{ Subtype: 'Text', Rect: [90, 690, 130, 730], C: [1, 1, 0] }]));
  const object = `\n${ref.objectNumber} 0 obj\n${node.toString()}\nendobj\n`;
  const [, trailer, previous] = /trailer\s*<<(.*)>>\s*startxref\s*(\d+)/s.exec(bytes.toString('latin1'))!;
  const table = `xref\n${ref.objectNumber} 1\n${String(bytes.length + 1).padStart(10, '0')} 00000 n \n`;
  const end = `trailer\n<<${trailer} /Prev ${previous}>>\nstartxref\n${bytes.length + object.length}\n%%EOF`;
  return Buffer.concat([bytes, Buffer.from(object + table + end, 'latin1')]);
}

async function files() {
  const made: Record<string, Uint8Array> = {};
  for (const [name, { pages }] of Object.values(GROUPS).flatMap(Object.entries))
    made[`${name}.pdf`] = await toPdf(...pages);
  const text = new Page();
  text.paragraph(CITING.join(' '), FULL, 100);
  made['mentions.pdf'] = await toPdf(text, ...[1, 2, 3, 4].map((number) => plain(`Figure ${number}.`)));

  made['long.pdf'] = await toPdf(
    plain(),
    ...Array.from({ length: 90 }, () => new Page().body(FULL, 100, 130)),
    plain('Figure 2.'),
  );

  const clean = Buffer.from(await toPdf(plain()));
  made['clean.pdf'] = clean;
  made['bytes before the header.pdf'] = Buffer.concat([Buffer.from('HTTP/1.1 200 OK\r\n\r\n'), clean]);
  made['a damaged cross-reference table.pdf'] = Buffer.from(
    clean.toString('latin1').replace(/startxref\s+\d+/, 'startxref\n7'),
    'latin1',
  );
  made['an incremental save.pdf'] = await withNote(clean);
  const pages = Buffer.from(
    await toPdf(plain(), Object.assign(plain('Figure 2.'), { entries: { Type: 'Gone', Kids: 7 } })),
  );
  made['a bad page.pdf'] = pages;
  const broken = plain().image(
    [130, 110, 200, 160],
    { Width: 9, Height: 9, ColorSpace: 'DeviceRGB', Filter: 'JPXDecode' },
    new Uint8Array(20),
  );
  made['a bad picture.pdf'] = await toPdf(broken);
  made['a portfolio.pdf'] = await portfolio({ 'paper.pdf': clean });
  made['a portfolio of two.pdf'] = await portfolio({ 'first.pdf': clean, 'second.pdf': clean });
  made['an attachment.pdf'] = await portfolio({ 'supplement.pdf': clean }, clean);
  return { ...made, ...(await damagedFiles()) };
}

let records: Awaited<ReturnType<typeof analyse>>['records'];
let output: string;
beforeAll(async () => {
  ({ records, output } = await analyse(await files(), '--skip', 'text,panels,classes'));
});

describe.each(Object.entries(GROUPS))('%s', (_, layouts) => {
  it.each(Object.entries(layouts))('%s', (name, wanted) => {
    const { figures, problems } = records[`${name}.pdf`];
    expect(
      figures.map(({ number, partOf, page, rotation, caption }) => ({
        number,
        partOf,
        page,
        rotation,
        caption: caption?.text ?? null,
      })),
    ).toEqual(
      wanted.figures.map(({ number, partOf, page = 1, rotation = 0, caption }) => ({
        number,
        partOf,
        page,
        rotation,
        caption,
      })),
    );
    for (const [i, { box }] of figures.entries())
      expect(iou(box, wanted.figures[i].box), String(box)).toBeGreaterThan(0.95);
    expect(problems.map(({ message }) => message)).toEqual(
      (wanted.problems ?? []).map((problem) => expect.stringMatching(problem)),
    );
  });
});

it('gives each figure the sentences that cite it', () => {
  const [range, list, broken] = CITING.map((sentence) => sentence.replace('-\n', ''));
  const cited = records['mentions.pdf'].figures.map(({ mentions }) => mentions.map(({ text }) => text));
  expect(cited).toEqual([[range], [range, list], [range], [list, broken]]);
  expect(records['mentions.pdf'].figures[1].mentions.map(({ panels }) => panels)).toEqual([[], ['B']]);
});

it('crops alike at both ends of a document that outlasts the cache of pages', () => {
  const [{ box }] = records['clean.pdf'].figures;
  expect(records['long.pdf'].figures).toMatchObject([
    { page: 1, box },
    { page: 92, box },
  ]);
});

it.each([
  'bytes before the header',
  'a damaged cross-reference table',
  'an incremental save',
  'a portfolio',
  'bytes after a stream',
])('reads a file with %s as a clean one', (name) => {
  // The paths of pictures start with the file's name.
  const figures = JSON.stringify(records[`${name}.pdf`].figures).replaceAll(name, 'clean');
  expect(JSON.parse(figures)).toEqual(records['clean.pdf'].figures);
});

it.each([
  ['a bad page', 2, /could not be read/],
  ['a bad picture', 1, /picture on this page is damaged/],
  ['a changed byte in a page', 2, /page is damaged/],
  ['a page cut short', 2, /page is damaged/],
  ['a hole in a JPEG', 1, /picture on this page is damaged/],
  ['a changed byte in a picture', 1, /picture on this page is damaged/],
])('reports %s and keeps the rest', (name, page, message) => {
  const { figures, problems } = records[`${name}.pdf`];
  expect(iou(figures[0].box, TOP)).toBeGreaterThan(0.95);
  expect(problems).toMatchObject([{ page, message: expect.stringMatching(message), failed: true }]);
});

it('names the PDFs that a file holds and that are not read', () => {
  expect(output).toMatch(/portfolio that holds first\.pdf, second\.pdf/);
  expect(records['an attachment.pdf'].figures).toHaveLength(1);
  expect(records['an attachment.pdf'].problems).toMatchObject([{ message: expect.stringMatching(/holds supplement/) }]);
});

it('gives each article of a merged file its own mentions, and a supplement those of its article', () => {
  const cited = (name: string) =>
    records[`${name}.pdf`].figures.map(({ mentions }) => mentions.map(({ page }) => page));
  expect(cited('two papers in one file')).toEqual([[1], [], [4], []]);
  expect(cited('a supplement that numbers its figures afresh')).toEqual([[], [], [1]]);
  expect(cited('figures that are lettered')).toEqual([[], [1], []]);
  expect(cited('a word of another language')).toEqual([[], [1]]);
});

it('reads the mentions of a scan on request', async () => {
  const sentence = 'Growth slowed in every well that was counted on the second day of the trial (Figure 1B).';
  const scan = new Page().chart(TOP).caption('Figure 1.', LONG, FULL, 292, { size: 9 });
  scan.paragraph(`${LONG} ${sentence} ${LONG}`, FULL, 350);
  const all = await analyse(
    { 'scan.pdf': await toPdf(scan.scan()) },
    '--skip',
    'text,panels,classes',
    '--scans',
    'all',
  );
  expect(all.records['scan.pdf']).toMatchObject({ figures: [{ mentions: [{ text: sentence }] }], problems: [] });
});
