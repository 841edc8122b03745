/** Reads lines with the recogniser, many at a time, laid end to end in a strip. */
import type { Network } from '../core/network';
import type { Pixels } from '../core/pixels';
import type { Band } from './band';
import { CLASS_COUNT, type Frames, toFrames } from './ctc';
import { cutLine, type Layout, type LineImage } from './line-image';

// As in training/text/strips.py.
export const LAYOUT: Layout = { height: 24, inkHeight: 17, endMargin: 5 };
export const FRAME_WIDTH = 4;
const GAP = 8;
const GAP_VALUE = -2;

// A strip's width is a multiple of the step, so that a GPU backend meets few shapes.
const STRIP_STEP = 256;
const USUAL_STRIP = 2048;

/** One look at a line. */
export interface View {
  image: LineImage;
  frames: Frames;
}

export async function recognise(pixels: Pixels, bands: Band[], recogniser: Network, stretch = 1): Promise<View[]> {
  const images = bands.map((band) => cutLine(pixels, band, { ...LAYOUT, stretch }));
  const views: View[] = [];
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
      views.push({ image, frames: toFrames(logits.data.subarray(from, to)) });
    }
  }
  return views;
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
