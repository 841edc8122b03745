/** Reads lines with the recogniser, many at a time, laid end to end in a strip. */
import type { Network } from '../../../core/network.ts';
import type { Pixels } from '../../../core/pixels.ts';
import { type Frames, toFrames } from './ctc.ts';
import { type Cut, cutLine, type Layout, type LineImage } from './line-image.ts';

// As in training/text/strips.py.
export const LAYOUT: Layout = { height: 24, inkHeight: 17, endMargin: 5 };
const GAP = 4;
const GAP_VALUE = -2;

/** A GPU is quickest with one long strip. */
const [LONGEST_STRIP, LONGEST_ON_GPU] = [2048, 32_768];
/** Either prepares for each width. */
const STRIP_STEP = 256;

interface Strip {
  placed: { image: LineImage; left: number }[];
  used: number;
}

/** One look at a line. */
export interface View {
  image: LineImage;
  frames: Frames;
}

export function recognise(pixels: Pixels, cuts: Cut[], recogniser: Network): Promise<View[]> {
  return recogniseImages(
    cuts.map((cut) => cutLine(pixels, cut, LAYOUT)),
    recogniser,
  );
}

export async function recogniseImages(images: LineImage[], recogniser: Network): Promise<View[]> {
  const strips = packStrips(images, recogniser.isOnGpu ? LONGEST_ON_GPU : LONGEST_STRIP);
  return (await Promise.all(strips.map((strip) => readStrip(strip, recogniser)))).flat();
}

async function readStrip({ placed, used }: Strip, recogniser: Network): Promise<View[]> {
  const width = Math.ceil(used / STRIP_STEP) * STRIP_STEP;
  const data = new Float32Array(LAYOUT.height * width).fill(GAP_VALUE);
  for (const { image, left } of placed) {
    for (let y = 0; y < image.height; y++) {
      data.set(image.values.subarray(y * image.width, (y + 1) * image.width), y * width + left);
    }
  }
  const [{ data: logits }] = await recogniser({ shape: [1, LAYOUT.height, width, 1], data });
  return placed.map(({ image, left }) => {
    const [from, to] = [left, left + image.width].map((x) => (x * logits.length) / width);
    return { image, frames: toFrames(logits.subarray(from, to)) };
  });
}

function packStrips(images: LineImage[], longest: number): Strip[] {
  const strips: Strip[] = [];
  for (const image of images) {
    let strip = strips.at(-1);
    if (!strip || strip.used + image.width + GAP > longest) strips.push((strip = { placed: [], used: GAP }));
    strip.placed.push({ image, left: strip.used });
    strip.used += image.width + GAP;
  }
  return strips;
}
