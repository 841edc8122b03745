/** Pictures as the localisers take them. */
import type { Point } from '../../../core/geometry.ts';
import type { Tensor } from '../../../core/network.ts';
import { type Pixels, resample } from '../../../core/pixels.ts';
import { median } from '../../../core/statistics.ts';

const SAMPLES_A_SIDE = 32;

export function scaled(pixels: Pixels, scale: number): Pixels {
  const [wide, tall] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));
  return scale === 1 ? pixels : resample(pixels, [0, 0, wide / scale, tall / scale], wide, tall);
}

/** RGB from 0 to 1. What lies beyond the picture has the colour `ground`. */
export function cutTile(pixels: Pixels, [left, top]: Point, wide: number, tall: number, ground: number[]): Tensor {
  const { width, height, data } = pixels;
  const values = new Float32Array(wide * tall * 3);
  const blankRow = new Float32Array(wide * 3).map((_, i) => ground[i % 3] / 255);
  const [first, last] = [Math.max(left, 0), Math.min(left + wide, width)];
  for (let row = 0, y = top; row < tall; row++, y++) {
    values.set(blankRow, row * wide * 3);
    if (y < 0 || y >= height) continue;
    const end = (y * width + last) * 4;
    for (let from = (y * width + first) * 4, to = (row * wide + first - left) * 3; from < end; from += 4, to += 3) {
      values[to] = data[from] * (1 / 255);
      values[to + 1] = data[from + 1] * (1 / 255);
      values[to + 2] = data[from + 2] * (1 / 255);
    }
  }
  return { shape: [1, tall, wide, 3], data: values };
}

export function edgeColour({ width, height, data }: Pixels): number[] {
  const edge = Array.from({ length: SAMPLES_A_SIDE }, (_, i) => {
    const [x, y] = [width, height].map((side) => Math.floor(((i + 0.5) * side) / SAMPLES_A_SIDE));
    return [x, (height - 1) * width + x, y * width, (y + 1) * width - 1];
  }).flat();
  return [0, 1, 2].map((channel) => median(edge.map((at) => data[4 * at + channel])));
}
