import { deflateSync } from 'node:zlib';
import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { beforeAll, expect, it } from 'vitest';
import { iou } from '../../src/core/geometry.ts';
import { LIMITS } from '../../src/core/limits.ts';
import { plain, TOP } from '../fixtures/layout-parts.ts';
import { Page, toPdf } from '../fixtures/paper.ts';
import { tiff } from '../fixtures/tiff.ts';
import { analyse } from './harness.ts';

const bomb = deflateSync(Buffer.alloc(1.3 * LIMITS.streamBytes, ' '), { level: 1 });
const GREY = { ColorSpace: 'DeviceGray', Filter: 'FlateDecode' };
const withPicture = (entries: Record<string, unknown>, bytes: Uint8Array) =>
  plain().image(TOP, entries, bytes).frame(TOP);

const withForm = (packed: Uint8Array) =>
  new Page().raw((page, { pdf: { context } }) => {
    const form = context.stream(packed, { Subtype: 'Form', BBox: TOP, Filter: 'FlateDecode' });
    return `${page.node.newXObject('Form', context.register(form))} Do`;
  });

const withContents = (packed: Uint8Array) => {
  const page = new Page();
  return page.raw((_, { pdf: { context } }) => {
    page.entries.Contents = context.register(context.stream(packed, { Filter: 'FlateDecode' }));
    return '';
  });
};

async function jpegClaimingToBeHuge() {
  const jpeg = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } })
    .jpeg()
    .toBuffer();
  const frame = jpeg.indexOf(Buffer.of(0xff, 0xc0));
  for (const offset of [5, 7]) jpeg.writeUInt16BE(60_000, frame + offset);
  return jpeg;
}

async function tooManyPages() {
  const pdf = await PDFDocument.create();
  for (let i = 0; i <= LIMITS.pages; i++) pdf.addPage();
  return pdf.save({ objectsPerTick: Infinity });
}

/** The pages of a file whose first page has a sound figure, and the problem with the last. */
const PAPERS: Record<string, [Page[], RegExp]> = {
  'a page that unpacks past the limit': [[plain(), withContents(bomb)], /unpacks to more than the limit/],
  'a drawing that unpacks past the limit': [[plain(), withForm(bomb)], /unpacks to more than the limit/],
  'too many drawing steps': [
    [plain(), withContents(deflateSync('1 w 2 w '.repeat(0.51 * LIMITS.pageOperators)))],
    /drawing steps/,
  ],
  'too many letters': [
    [plain(), withContents(deflateSync(`BT (${'a'.repeat(LIMITS.pageOperators)}) Tj ET`))],
    /drawing steps/,
  ],
  'a small picture that unpacks past the limit': [[withPicture({ ...GREY, Width: 9, Height: 9 }, bomb)], /damaged/],
  'a huge picture': [[withPicture({ ...GREY, Width: 50_000, Height: 50_000 }, bomb)], /past the limit of 150 million/],
  'a huge stencil': [
    [withPicture({ Filter: 'FlateDecode', ImageMask: true, BitsPerComponent: 1, Width: 50_000, Height: 50_000 }, bomb)],
    /past the limit of 150 million/,
  ],
  'a JPEG that ends before its frame header': [
    [
      withPicture(
        { ColorSpace: 'DeviceRGB', Filter: 'DCTDecode', Width: 8, Height: 8 },
        Buffer.from('ffd8ffdb00040000', 'hex'),
      ),
    ],
    /damaged/,
  ],
  'a JPEG that is larger than the PDF says': [
    [withPicture({ ColorSpace: 'DeviceRGB', Filter: 'DCTDecode', Width: 8, Height: 8 }, await jpegClaimingToBeHuge())],
    /past the limit of 150 million/,
  ],
};

const REFUSED: Record<string, [Uint8Array, RegExp]> = {
  'too many pages.pdf': [await tooManyPages(), /5001 pages.*limit/],
  'a strip that unpacks past its page.tif': [tiff([bomb], { compression: 8 }), /damaged/],
  'huge tiles.tif': [tiff([Buffer.alloc(16)], { tileWidth: 60_000, tileHeight: 60_000 }), /limit/],
};

let run: Awaited<ReturnType<typeof analyse>>;
beforeAll(async () => {
  const files = Object.fromEntries(Object.entries(REFUSED).map(([name, [bytes]]) => [name, bytes]));
  for (const [name, [pages]] of Object.entries(PAPERS)) files[`${name}.pdf`] = await toPdf(...pages);
  // Each of them points back at the page's own directory.
  files['endless notes.tif'] = tiff([Buffer.alloc(16)], { subPages: 8, exif: 8, gps: 8 });
  run = await analyse(files, '--skip', 'text,panels,classes');
});

it.each(Object.entries(PAPERS))('reports %s and keeps the rest', (name, [pages, message]) => {
  expect(run.records[`${name}.pdf`]?.problems, run.output).toMatchObject([
    { page: pages.length, message: expect.stringMatching(message) },
  ]);
  expect(iou(run.records[`${name}.pdf`].figures[0].box, TOP)).toBeGreaterThan(0.95);
});

it.each(Object.entries(REFUSED))('refuses %s with the cause', (name, [, cause]) => {
  expect(run.output.split(`${name}: failed.`)[1]?.split('\n')[0], run.output).toMatch(cause);
});

it("reads a TIFF whatever state its camera's notes are in", () => {
  expect(run.records['endless notes.tif'], run.output).toMatchObject({
    figures: [{ box: [0, 0, 4, 4] }],
    problems: [],
  });
});
