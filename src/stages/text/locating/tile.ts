/** Pictures as the networks take them. */
import { type Colour, medianColour, WHITE } from '../../../core/colours.ts';
import type { Point } from '../../../core/geometry.ts';
import type { Bytes } from '../../../core/network.ts';
import { coloursOf, firstChannels, type Pixels, resample } from '../../../core/pixels.ts';

const SAMPLES_A_SIDE = 32;

export function scaled(pixels: Pixels, scale: number): Pixels {
  const [wide, tall] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));
  return scale === 1 ? pixels : resample(pixels, [0, 0, wide / scale, tall / scale], wide, tall);
}

/** RGB from 0 to 1. What lies beyond the picture has the colour `ground`. */
export function cutTile(pixels: Pixels, [left, top]: Point, wide: number, tall: number, ground = WHITE): Bytes {
  const { width, height } = pixels;
  const tile = { width: wide, height: tall, data: new Uint8ClampedArray(wide * tall * 4) };
  const [from, to] = [coloursOf(pixels), coloursOf(tile).fill(ground)];
  const [first, last] = [Math.max(left, 0), Math.min(left + wide, width)];
  for (let y = Math.max(top, 0); y < Math.min(top + tall, height); y++) {
    to.set(from.subarray(y * width + first, y * width + last), (y - top) * wide + first - left);
  }
  const { buffer, length } = firstChannels(tile, 3);
  return { shape: [1, tall, wide, 3], data: new Uint8Array(buffer, 0, length), unit: 1 / 255 };
}

export function edgeColour(pixels: Pixels): Colour {
  const { width, height } = pixels;
  const colours = coloursOf(pixels);
  const edge = Array.from({ length: SAMPLES_A_SIDE }, (_, i) => {
    const [x, y] = [width, height].map((side) => Math.floor(((i + 0.5) * side) / SAMPLES_A_SIDE));
    return [x, (height - 1) * width + x, y * width, (y + 1) * width - 1];
  }).flat();
  return medianColour(edge.map((at) => colours[at]));
}
