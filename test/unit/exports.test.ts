import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import type { Quad } from '../../src/core/geometry.ts';
import { recordSchema, type DocumentRecord } from '../../src/record/schema.ts';
import { FORMAT_KEYS, type FormatKey } from '../../src/export/format-keys.ts';
import { FORMATS } from '../../src/export/formats.ts';
import { createNamer, safeName } from '../../src/export/names.ts';
import { outline } from '../../src/export/outline.ts';
import { assets, caption, figure, line, record } from '../fixtures/records.ts';

const tools = { cutOut: async (boxes: number[][]) => boxes.map((box) => new Blob([String(box)])) };

async function bytes(format: FormatKey, ...records: DocumentRecord[]) {
  const documents = records.map((record) => ({ record, assets: async () => assets() }));
  return Buffer.from(await new Response(FORMATS[format].write(documents, tools)).arrayBuffer());
}
const json = async (format: FormatKey, ...records: DocumentRecord[]) =>
  JSON.parse(String(await bytes(format, ...records)));
const rows = async (of: DocumentRecord) =>
  Papa.parse<Record<string, string>>(String(await bytes('csv', of)), { header: true, skipEmptyLines: true }).data;

describe('JSON', () => {
  it('is the plain record for one document, and an array otherwise', async () => {
    const records = ['a', 'b', 'c'].map((name) => record(name));
    expect(await json('json', records[0])).toMatchObject(records[0]);
    for (const count of [0, 2, 3])
      expect(await json('json', ...records.slice(0, count))).toMatchObject(records.slice(0, count));
  });

  // `npx vitest run test/unit/exports.test.ts -u` writes the file afresh.
  it('has a published schema that follows the definition', async () => {
    const schema = z.toJSONSchema(recordSchema, { io: 'input' });
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../docs/record.schema.json');
  });
});

describe('CSV', () => {
  it('gives each panel a row with its own text, in UTF-8 that Excel knows', async () => {
    expect(await rows(record())).toMatchObject([
      { document: 'paper.pdf', figure: 'Figure 1', page: '2', panel: 'A', class: 'GGEL', x0: '100', text: 'β-actin |' },
      { panel: 'B', class_name: 'Graph or chart', text: 'Fold change |', corrected: 'false' },
    ]);
    expect([...(await bytes('csv', record())).subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  });

  it.each(['=1+1', '+ IL-6', '-2', '@SUM(A1)', '\t=1', ' =1', '=1\n+2', '＝1'])(
    'keeps %j from being a formula',
    async (text) => {
      const [row] = await rows(record(text, [figure({ caption: caption(text), text: [line(text)] })]));
      expect([row.document, row.figure_caption, row.text]).toEqual([`'${text}`, `'${text}`, `'${text} |`]);
    },
  );

  it('keeps commas, quotes and line breaks in their cell, and no cell is too long for Excel', async () => {
    const figures = ['a, "b"\r\nc', 'x'.repeat(40_000)].map((text) => figure({ caption: caption(text) }));
    const [first, , long] = await rows(record('a.pdf', figures));
    expect(first.figure_caption).toBe('a, "b"\r\nc');
    expect(long.figure_caption.length).toBeLessThan(32_767);
  });
});

describe('COCO', () => {
  it("gives panels and text in the crop's pixels, and names the crops of the ZIP", async () => {
    const { images, annotations, categories } = await json('coco', record(), record());
    const named = (id: number) => categories.find((category: { id: number }) => category.id === id).name;
    expect(
      annotations.slice(0, 3).map((it: { category_id: number; bbox: number[] }) => [named(it.category_id), it.bbox]),
    ).toEqual([
      ['GGEL', [0, 0, 200, 200]],
      ['GFIG', [200, 0, 200, 200]],
      ['text', [20, 20, 20, 16]],
    ]);
    expect(annotations[7]).toMatchObject({ id: 8, image_id: 2, attributes: { text: 'Fold change' } });
    const zip = unzipSync(await bytes('zip', record(), record()));
    expect(images.map((image: { file_name: string }) => strFromU8(zip[image.file_name]))).toEqual(['crop', 'crop']);
  });

  it("gives a slanted line its polygon's area, cuts what juts out of the image, and drops what misses it", async () => {
    const diamond: Quad = [
      [150, 210],
      [160, 220],
      [150, 230],
      [140, 220],
    ];
    const text = [{ ...line('slanted'), quad: diamond }, line('juts', 295, 196), line('misses', 310)];
    const { annotations } = await json('coco', record('a.pdf', [figure({ text })]));
    expect(annotations.slice(2)).toMatchObject([
      { id: 3, bbox: [80, 20, 40, 40], area: 800 },
      { id: 4, bbox: [390, 0, 10, 8], area: 80 },
    ]);
  });

  it('keeps every outline inside its image', async () => {
    const point = fc.tuple(fc.integer({ min: -90, max: 190 }), fc.integer({ min: -90, max: 190 }));
    await fc.assert(
      fc.property(fc.tuple(point, point, point, point), (quad) => {
        const corners = outline(quad, { width: 100, height: 100 })?.segmentation[0] ?? [];
        expect(corners.filter((at) => !(at >= 0 && at <= 100))).toEqual([]);
      }),
    );
  });
});

describe('PDFFigures 2.0', () => {
  it('counts pages from 0 and keeps the label in the caption', async () => {
    expect(await json('pdffigures2', record())).toEqual([
      {
        ...{ name: '1', figType: 'Figure', page: 1, caption: 'Figure 1. Levels.', document: 'paper.pdf' },
        imageText: ['β-actin', 'Fold', 'change'],
        captionBoundary: { x1: 100, y1: 310, x2: 300, y2: 330 },
        regionBoundary: { x1: 100, y1: 200, x2: 300, y2: 300 },
      },
    ]);
  });

  it("gives a caption on another page no box on the artwork's page", async () => {
    const [entry] = await json('pdffigures2', record('a.pdf', [figure({ page: 3 })]));
    expect(entry).toMatchObject({ page: 2, captionPage: 1, caption: 'Figure 1. Levels.' });
    expect(entry.captionBoundary).toEqual({ x1: 100, y1: 300, x2: 100, y2: 300 });
  });
});

describe('ZIP', () => {
  it('holds crops, heatmaps and both kinds of JSON', async () => {
    const zip = unzipSync(await bytes('zip', record()));
    const text = Object.fromEntries(Object.entries(zip).map(([name, data]) => [name, strFromU8(data)]));
    expect(text).toEqual({
      'paper/figures/fig-1.png': 'crop',
      'paper/heatmaps/fig-1.png': 'heatmap',
      'paper/panels/fig-1a.png': '100,200,200,300',
      'paper/panels/fig-1b.png': '200,200,300,300',
      'paper/record.json': JSON.stringify(await json('json', record())),
      'paper/pdffigures2.json': expect.stringContaining('"renderURL":"figures/fig-1.png","renderDpi":144'),
    });
  });

  it('lets no name leave its folder or replace another', async () => {
    const figures = ['../../x', '../../y', 'a\\b', null].map((number) => figure({ number }));
    const names = Object.keys(
      unzipSync(await bytes('zip', ...['../a.pdf', '..\\A.pdf', '..'].map((name) => record(name, figures)))),
    );
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(3 * (4 * 4 + 2));
    for (const name of names) expect(name).toMatch(/^[^./\\][^/\\]*(\/(figures|heatmaps|panels))?\/[^./\\][^/\\]*$/);
  });
});

describe('names', () => {
  it('are valid and distinct, whatever they are made from', async () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 300 }),
      fc.constantFrom('a', 'A', 'a-2', '', '.', 'é', 'e\u0301'),
    );
    await fc.assert(
      fc.property(fc.array(text), (texts) => {
        const names = texts.map(createNamer());
        expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(texts.length);
        for (const name of names) expect(name).toMatch(/^(?![. ])[^\p{Cc}<>:"/\\|?*]{1,64}(?<![. ])$/u);
      }),
    );
  });

  it('keep any script, and avoid the devices of Windows', () => {
    expect(['论文 β', 'NUL', 'com1.txt'].map(safeName)).toEqual(['论文 β', '_NUL', '_com1.txt']);
  });
});

it.each(FORMAT_KEYS)('streams %s without reading far ahead', async (format) => {
  let taken = 0;
  const tables = [{ id: 'table-1', number: '1', rows: [['a']], headRows: 0, spans: [], notes: [] }];
  function* endless() {
    for (;;) {
      const next = { ...record(`${taken}.pdf`), tables };
      next.source.sha256 = String(taken++);
      yield { record: next, assets: async () => assets() };
    }
  }
  const reader = FORMATS[format].write(endless(), tools).getReader();
  for (let i = 0; i < 10; i++) await reader.read();
  expect(taken).toBeLessThan(15);
  // A ZIP that is left open keeps one of the few places in zip.js's pool.
  await reader.cancel();
});

it('fails as a whole when a figure that is cut ahead of its turn fails', async () => {
  const figures = ['1', '2', '3'].map((number) => figure({ number }));
  const load = async (index) => (index === 1 ? Promise.reject(new Error('The crop is gone.')) : assets());
  const stream = FORMATS.zip.write([{ record: { ...record('a'), figures }, assets: load }], tools);
  await expect(Array.fromAsync(stream)).rejects.toThrow('The crop is gone.');
});
