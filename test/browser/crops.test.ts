import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { PDFName, type PDFContext } from 'pdf-lib';
import sharp from 'sharp';
import { beforeAll, expect, it } from 'vitest';
import { LIMITS } from '../../src/core/limits.ts';
import { SHORT, TOP } from '../fixtures/layout-parts.ts';
import { wrapped } from '../fixtures/hard-layouts.ts';
import { FULL, Page, toPdf } from '../fixtures/paper.ts';
import { FAX_SIZE, halfBlackFax, halfBlackJbig2, midGreyJpeg2000 } from '../fixtures/scan-codecs.ts';
import { analyse } from './harness.ts';

const figure = () => new Page().caption('Figure 1.', SHORT, FULL, 292).body(FULL, 330, 400);
const RED = { Width: 2, Height: 1, ColorSpace: 'DeviceRGB' };
const red = Uint8Array.of(255, 0, 0, 255, 0, 0);
const BILEVEL = { Width: FAX_SIZE, Height: FAX_SIZE, ColorSpace: 'DeviceGray', BitsPerComponent: 1 };
const halves = () => figure().block(TOP, 0.5);

function withState(entries: (context: PDFContext) => object): Page['operators'][number] {
  return (page, { pdf }) => `${page.node.newExtGState('State', pdf.context.obj({ ...entries(pdf.context) }))} gs`;
}

/** White over the left half of the figure and black over the right, so that only the left half is painted. */
const luminosityMask = withState((context) => {
  const form = { Subtype: 'Form', BBox: TOP, Group: { S: 'Transparency', CS: 'DeviceGray' } };
  return {
    SMask: {
      S: 'Luminosity',
      G: context.register(context.stream('0 g 120 100 360 180 re f 1 g 120 100 180 180 re f', form)),
    },
  };
});

/** Shows only the left half of a picture. */
const masked =
  (entries: object, bytes: Uint8Array): Page['operators'][number] =>
  (page, { pdf: { context } }) => {
    const image = { Subtype: 'Image', BitsPerComponent: 8, ...RED };
    const SMask = context.register(context.stream(Uint8Array.of(255, 0), { ...image, ColorSpace: 'DeviceGray' }));
    const picture = context.register(context.stream(bytes, { ...image, ...entries, SMask }));
    return `360 0 0 180 120 100 cm ${page.node.newXObject('Masked', picture)} Do`;
  };

/** So many stencils in a row that pdf.js draws them as one group. Each is inked in its right half. */
const stencils = Array.from({ length: 12 }).reduce<Page>(
  (page, _, i) =>
    page.image(
      [120, 100 + 15 * i, 480, 115 + 15 * i],
      { Width: 8, Height: 1, BitsPerComponent: 1, ImageMask: true },
      Uint8Array.of(0xf0),
    ),
  figure().frame(TOP),
);

const highlight = { Subtype: 'Square', Rect: [100, 500, 500, 720], IC: [1, 1, 0], C: [1, 1, 0], F: 4 };
const JPEG = { Width: 16, Height: 16, ColorSpace: 'DeviceRGB', Filter: 'DCTDecode' };
const redSquare = () => sharp({ create: { width: 16, height: 16, channels: 3, background: 'red' } });
const cmykJpeg = await redSquare().toColourspace('cmyk').jpeg().toBuffer();
const wideGamutJpeg = await redSquare().withIccProfile('p3').jpeg().toBuffer();
const [BLACK, GREY, WHITE, PURE_RED] = [
  [0, 0, 0],
  [128, 128, 128],
  [255, 255, 255],
  [255, 0, 0],
];

/** The page, and the colours of the left and right halves of its figure. */
const COLOURS: Record<string, [Page, number[], number[]]> = {
  'a soft mask': [halves().raw(luminosityMask).raw('1 0 0 rg 120 100 360 180 re f'), PURE_RED, GREY],
  "a picture's own mask": [halves().raw(masked({}, red)), PURE_RED, GREY],
  'a JPEG with a mask': [halves().raw(masked(JPEG, await redSquare().jpeg().toBuffer())), PURE_RED, GREY],
  'a JPEG whose own colour profile the PDF ignores': [
    figure().image(TOP, JPEG, wideGamutJpeg),
    [234, 51, 34],
    [234, 51, 34],
  ],
  'a row of stencils': [stencils, WHITE, BLACK],
  'a transfer function, on a picture and on a shape': [
    figure()
      .raw(withState(() => ({ TR: { FunctionType: 2, Domain: [0, 1], C0: [1], C1: [0], N: 1 } })))
      .image(TOP, RED, red)
      .raw('0 0 1 rg 300 100 180 180 re f'),
    [0, 255, 255],
    [255, 255, 0],
  ],
  'a CMYK JPEG': [
    figure().image(TOP, { ...JPEG, ColorSpace: 'DeviceCMYK', Decode: [1, 0, 1, 0, 1, 0, 1, 0] }, cmykJpeg),
    [237, 28, 36],
    [237, 28, 36],
  ],
  'JPEG 2000': [
    figure().image(TOP, { Width: 16, Height: 16, ColorSpace: 'DeviceGray', Filter: 'JPXDecode' }, midGreyJpeg2000),
    GREY,
    GREY,
  ],
  CCITT: [
    figure()
      .image(TOP, { ...BILEVEL, Filter: 'CCITTFaxDecode', DecodeParms: { K: -1, Columns: FAX_SIZE } }, halfBlackFax)
      .frame(TOP),
    WHITE,
    BLACK,
  ],
  JBIG2: [
    figure()
      .image(TOP, { ...BILEVEL, Filter: 'JBIG2Decode' }, halfBlackJbig2)
      .frame(TOP),
    WHITE,
    BLACK,
  ],
  'a page without its annotations': [Object.assign(halves(), { entries: { Annots: [highlight] } }), GREY, GREY],
};

const unembeddedLetter: Page['operators'][number] = (page, { pdf: { context } }) => {
  page.node.setFontDictionary(
    PDFName.of('Stock'),
    context.register(context.obj({ Type: 'Font', Subtype: 'Type1', BaseFont: 'Helvetica-Bold' })),
  );
  return 'BT /Stock 100 Tf 1 0 0 -1 130 200 Tm (I) Tj ET';
};

const OTHERS = {
  photo: figure().photo(TOP, 333, 167),
  vector: halves(),
  sideways: Object.assign(figure().block(TOP, 0).block([300, 100, 480, 280], 0.5), {
    placement: '0 1 1 0 0 0 cm',
    entries: { MediaBox: [0, 0, 800, 600] },
  }),
  huge: Object.assign(halves(), { entries: { UserUnit: 20 } }),
  wrapped: wrapped(),
  letter: figure().frame(TOP).raw(unembeddedLetter),
};

let out: string;
beforeAll(async () => {
  const files: Record<string, Uint8Array> = {};
  for (const [name, [page]] of Object.entries(COLOURS)) files[`${name}.pdf`] = await toPdf(page);
  for (const [name, page] of Object.entries(OTHERS)) files[`${name}.pdf`] = await toPdf(page);
  ({ out } = await analyse(files, '--skip', 'text,panels,classes', '--format', 'zip'));
});

async function cropOf(name: string) {
  const [, png] =
    Object.entries(unzipSync(readFileSync(join(out, `${name}.pdf.zip`)))).find(([path]) =>
      /figures\/.*png$/.test(path),
    ) ?? [];
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const at = (x: number, y: number) => [
    ...data.subarray(3 * (Math.floor(y * info.height) * info.width + Math.floor(x * info.width))).subarray(0, 3),
  ];
  return { ...info, data, at };
}

it.each(Object.entries(COLOURS))('renders %s as a viewer does', async (name, [, left, right]) => {
  const { at } = await cropOf(name);
  const found = [...at(0.2, 0.5), ...at(0.8, 0.5)];
  expect(Math.max(...[...left, ...right].map((level, i) => Math.abs(level - found[i]))), String(found)).toBeLessThan(
    25,
  );
});

it("copies a picture's own pixels", async () => {
  const { width, height, data } = await cropOf('photo');
  expect([width, height]).toEqual([333, 167]);
  expect(data.every((level, i) => level === (Math.floor(i / 3) * 29) % 200)).toBe(true);
});

it('draws vector art at 300 dpi', async () => {
  expect(await cropOf('vector')).toMatchObject({ width: 1500, height: 750 });
});

it('keeps within the limit on pixels', async () => {
  const { width, height } = await cropOf('huge');
  expect((width * height) / LIMITS.cropPixels).toBeCloseTo(1, 2);
});

it('sets a sideways figure upright', async () => {
  const { width, height, at } = await cropOf('sideways');
  expect([width, height, at(0.2, 0.5), at(0.8, 0.5)]).toEqual([1500, 750, BLACK, GREY]);
});

it('draws a font that the file does not hold', async () => {
  expect((await cropOf('letter')).at(24 / 360, 0.4)).toEqual(BLACK);
});

it('leaves out the legend round which a figure wraps', async () => {
  const { at } = await cropOf('wrapped');
  const legend = Array.from({ length: 400 }, (_, i) => at((i % 20) / 65, 0.66 + i / 1200));
  expect(new Set(legend.flat())).toEqual(new Set([255]));
});
