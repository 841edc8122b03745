/** Reads lines with the recogniser, many at a time, laid end to end in a strip. */
import { mapQuad, quadOf } from '../core/geometry';
import type { Network } from '../core/network';
import type { Pixels } from '../core/pixels';
import type { TextLine, Word } from '../core/record';
import type { Band } from './band';
import { bestPath, CLASS_COUNT, type Frames, type Glyph, probabilityOf, toFrames } from './ctc';
import { cutLine, type Layout, type LineImage } from './line-image';
import { lineOf } from './lines';

// As in training/text/strips.py.
const LAYOUT: Layout = { height: 24, inkHeight: 17, endMargin: 5 };
const FRAME_WIDTH = 4;
const GAP = 8;
const GAP_VALUE = -2;

// A strip's width is a multiple of the step, so that a GPU backend meets few shapes.
const STRIP_STEP = 256;
const USUAL_STRIP = 2048;

export interface Recognition {
  /** Null where the recogniser sees no text. */
  line: TextLine | null;
  frames: Frames;
}

export async function recognise(pixels: Pixels, bands: Band[], recogniser: Network): Promise<Recognition[]> {
  const images = bands.map((band) => cutLine(pixels, band, LAYOUT));
  const recognitions: Recognition[] = [];
  for (const { placed, used } of packStrips(images)) {
    const width = Math.ceil(used / STRIP_STEP) * STRIP_STEP;
    const data = new Float32Array(LAYOUT.height * width).fill(GAP_VALUE);
    for (const { image, left } of placed) {
      for (let y = 0; y < image.height; y++) {
        data.set(image.values.subarray(y * image.width, (y + 1) * image.width), y * width + left);
      }
    }
    const [logits] = await recogniser({ shape: [1, LAYOUT.height, width, 1], data });
    for (const { image, left } of placed) {
      const [from, to] = [left, left + image.width].map((x) => (x / FRAME_WIDTH) * CLASS_COUNT);
      const frames = toFrames(logits.data.subarray(from, to));
      recognitions.push({ line: decode(image, frames), frames });
    }
  }
  return recognitions;
}

function packStrips(images: LineImage[]) {
  const strips: { placed: { image: LineImage; left: number }[]; used: number }[] = [];
  for (const image of images) {
    let strip = strips.at(-1);
    if (!strip || strip.used + image.width + GAP > USUAL_STRIP) strips.push((strip = { placed: [], used: GAP }));
    strip.placed.push({ image, left: strip.used });
    strip.used += image.width + GAP;
  }
  return strips;
}

function decode(image: LineImage, frames: Frames): TextLine | null {
  const glyphs = bestPath(frames);
  const groups: Glyph[][] = [[]];
  for (const glyph of glyphs) {
    if (glyph.character === ' ') groups.push([]);
    else groups[groups.length - 1].push(glyph);
  }
  const spelt = groups.filter((group) => group.length > 0);
  if (spelt.length === 0) return null;

  const gaps = spelt.slice(1).flatMap((group, i) => widestGap(image, spelt[i][spelt[i].length - 1], group[0]));
  const edges = [LAYOUT.endMargin, ...gaps, image.width - LAYOUT.endMargin];
  const top = (LAYOUT.height - LAYOUT.inkHeight) / 2;
  const words = spelt.map((group, i): Word => ({
    text: textOf(group),
    quad: mapQuad(image.toPicture, quadOf([edges[2 * i], top, edges[2 * i + 1], top + LAYOUT.inkHeight])),
  }));
  return lineOf(words, probabilityOf(textOf(glyphs), frames), 'ocr');
}

const textOf = (glyphs: Glyph[]) => glyphs.map(({ character }) => character).join('');

/** The widest run of columns without ink between two glyphs, whose frames give their places only roughly. */
function widestGap({ values, width, height }: LineImage, before: Glyph, after: Glyph): [number, number] {
  const [from, to] = [before, after].map(({ frame }) => (frame + 0.5) * FRAME_WIDTH);
  let widest: [number, number] = [(from + to) / 2, (from + to) / 2];
  for (let x = from, start = from; x < to; x++) {
    let inked = false;
    for (let y = height / 4; y < height - FRAME_WIDTH && !inked; y++) inked = values[y * width + x] > 1;
    if (inked) start = x + 1;
    else if (x + 1 - start > widest[1] - widest[0]) widest = [start, x + 1];
  }
  return widest;
}
