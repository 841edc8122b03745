/** Makes material of a table that is only pixels: a picture, a scan, or type that is drawn as outlines. */
import {
  boundsOf,
  collide,
  compose,
  grow,
  quadOf,
  height,
  invert,
  mapBox,
  mapQuad,
  width,
  type Box,
  type Matrix,
} from '../../../core/geometry.ts';
import { blobsOf, paperOf } from '../../../core/blobs.ts';
import { free } from '../../../core/free.ts';
import { toGrey, type Grey, type Pixels } from '../../../core/pixels.ts';
import { median } from '../../../core/statistics.ts';
import type { TextLine } from '../../../record/schema.ts';
import { limitScale } from '../../../core/surface.ts';
import { render } from '../../../sources/pdf/drawing/render.ts';
import type { Pdf } from '../../../sources/pdf/open-pdf.ts';
import { pixelsOf } from '../../../sources/pictures/canvas.ts';
import { findText, readLine, type TextTools } from '../../text/find-text.ts';
import { cluster } from '../../layout/page/boxes.ts';
import { linesAndTints, READ_FONT, type Material, type Word } from './material.ts';
import { bandsOf, phrasesOf } from './phrases.ts';

/** Pixels per point: 250 dpi. */
const SCALE = 3.5;
/** In points, longer than any stroke of a letter. */
const RULE_LENGTH = 16;
/** The share of the paper's brightness under which a pixel may be part of a rule. */
const INK = 0.8;
/** And under which it is type. */
const TYPE = 0.65;
/** More than that is the grain of a photograph. */
const MAX_LEFTOVERS = 500;
const DASH = '–';
/** The size of type over the height of the box that the reader draws round it. */
const SIZE_PER_HEIGHT = 1.2;

/** `box` and the result are on the page as `toUpright` maps it. */
export async function readPixels(
  pdf: Pdf,
  page: number,
  toUpright: Matrix,
  box: Box,
  tools: TextTools,
): Promise<Material> {
  const scale = limitScale(SCALE, width(box), height(box));
  const toPixels: Matrix = [scale, 0, 0, scale, -scale * box[0], -scale * box[1]];
  const [across, down] = [width(box), height(box)].map((side) => Math.ceil(side * scale));
  const pixels = await pdf.withPage(page, async (loaded) =>
    pixelsOf((await render(loaded, compose(toPixels, toUpright), across, down)).context),
  );
  return materialIn(pixels, invert(toPixels), tools).finally(() => free(pixels.data));
}

/** `back` maps the pixels to points. */
export async function materialIn(pixels: Pixels, back: Matrix, tools: TextTools): Promise<Material> {
  const grey = toGrey(pixels);
  const strokes = strokesOf(grey, RULE_LENGTH / back[0]).map((stroke) => mapBox(back, stroke));
  const { lines } = await findText({ pixels, toRecord: back, pdfText: [], pictures: null }, tools);
  return {
    words: wordsOf([...lines, ...(await readLeftovers(pixels, grey, lines, tools))], back),
    art: [],
    ...linesAndTints(strokes),
  };
}

/** The finder of text passes over a dash or a lone character, which in a figure is a marker. Here it is a cell. */
async function readLeftovers(
  pixels: Pixels,
  grey: Grey,
  lines: TextLine[],
  tools: TextTools,
): Promise<Pick<TextLine, 'words'>[]> {
  const read = lines.map(({ quad }) => boundsOf(quad));
  const tall = median(read.map(height));
  const blobs = blobsOf(grey, TYPE * paperOf(grey)).filter(
    ({ box }) =>
      Math.max(width(box), height(box)) < 1.6 * tall && !read.some((line) => collide(grow(line, 0.3 * tall), box)),
  );
  const found: Pick<TextLine, 'words'>[] = [];
  for (const { box } of cluster(blobs, 0.3 * tall).slice(0, MAX_LEFTOVERS)) {
    const isFlat = width(box) > 2 * height(box) && width(box) > 0.3 * tall && width(box) < 1.6 * tall;
    const line =
      height(box) > 0.5 * tall &&
      height(box) < 1.5 * tall &&
      (await readLine(pixels, quadOf(grow(box, 0.25 * tall)), tools));
    if (line) found.push(line);
    else if (isFlat) found.push({ words: [{ text: DASH, quad: quadOf(box) }] });
  }
  return found;
}

/** One size for all, since the boxes of read words vary with their letters. They are numbered line by line. */
function wordsOf(lines: Pick<TextLine, 'words'>[], back: Matrix): Word[] {
  const read = lines
    .flatMap(({ words }) => words)
    .map(({ text, quad }) => ({ text, box: boundsOf(mapQuad(back, quad)) }));
  const size = SIZE_PER_HEIGHT * median(read.filter(({ text }) => text !== DASH).map(({ box }) => height(box)));
  const words = read.map(({ text, box: [x0, y0, x1, y1] }): Word => {
    const middle = (y0 + y1) / 2;
    return { text, box: [x0, middle - size / 2, x1, middle + size / 2], size, font: READ_FONT, order: 0 };
  });
  const inOrder = bandsOf(phrasesOf(words, 1, [])).flatMap(({ phrases }) => phrases.flatMap(({ words }) => words));
  return inOrder.map((word, order) => ({ ...word, order }));
}

/** The long runs of ink, level and plumb, that have lighter pixels on one side. So a tint gives its edges. */
export function strokesOf(image: Grey, least: number): Box[] {
  const { width, height, data } = image;
  const ink = INK * paperOf(image);
  const strokes: Box[] = [];
  const scan = (
    lines: number,
    length: number,
    step: number,
    stride: number,
    boxOf: (line: number, from: number, to: number) => Box,
  ): void => {
    for (let line = 0; line < lines; line++) {
      let [from, clear] = [0, 0];
      for (let at = 0; at <= length; at++) {
        const i = line * stride + at * step;
        if (at < length && data[i] < ink)
          clear += Number(line === 0 || data[i - stride] > data[i] + 20 || data[i + stride] > data[i] + 20);
        else {
          if (at - from >= least && clear > 0.7 * (at - from)) strokes.push(boxOf(line, from, at));
          [from, clear] = [at + 1, 0];
        }
      }
    }
  };
  scan(height, width, 1, width, (y, from, to) => [from, y, to, y + 1]);
  scan(width, height, width, 1, (x, from, to) => [x, from, x + 1, to]);
  return strokes;
}
