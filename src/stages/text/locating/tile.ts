/** Pictures as the networks take them. */
import type { Point } from '../../../core/geometry.ts';
import type { Bytes } from '../../../core/network.ts';
import { type Pixels, resample } from '../../../core/pixels.ts';
import { median } from '../../../core/statistics.ts';

const SAMPLES_A_SIDE = 32;

export function scaled(pixels: Pixels, scale: number): Pixels {
  const [wide, tall] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));
  return scale === 1 ? pixels : resample(pixels, [0, 0, wide / scale, tall / scale], wide, tall);
}

/** RGB from 0 to 1. What lies beyond the picture has the colour `ground`. */
export function cutTile(pixels: Pixels, [left, top]: Point, wide: number, tall: number, ground: number[]): Bytes {
  const { width, height, data } = pixels;
  const tile = new Uint8Array(wide * tall * 3);
  tile.set(ground);
  for (let filled = 3; filled < tile.length; filled *= 2) tile.copyWithin(filled, 0, filled);
  const [first, last] = [Math.max(left, 0), Math.min(left + wide, width)];
  for (let y = Math.max(top, 0); y < Math.min(top + tall, height); y++) {
    copyColours(
      data.subarray((y * width + first) * 4, (y * width + last) * 4),
      tile,
      ((y - top) * wide + first - left) * 3,
    );
  }
  return { shape: [1, tall, wide, 3], data: tile, unit: 1 / 255 };
}

function copyColours(rgba: Uint8ClampedArray, rgb: Uint8Array, start: number): void {
  for (let from = 0, to = start; from < rgba.length; from += 4, to += 3) {
    rgb[to] = rgba[from];
    rgb[to + 1] = rgba[from + 1];
    rgb[to + 2] = rgba[from + 2];
  }
}

export function edgeColour({ width, height, data }: Pixels): number[] {
  const edge = Array.from({ length: SAMPLES_A_SIDE }, (_, i) => {
    const [x, y] = [width, height].map((side) => Math.floor(((i + 0.5) * side) / SAMPLES_A_SIDE));
    return [x, (height - 1) * width + x, y * width, (y + 1) * width - 1];
  }).flat();
  return [0, 1, 2].map((channel) => median(edge.map((at) => data[4 * at + channel])));
}
