import type { Box } from './geometry.ts';

/** Opaque RGBA, row by row. An `ImageData` is one. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** One byte a pixel, row by row. */
export interface Grey {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer>;
}

export function toGrey({ width, height, data }: Pixels): Grey {
  const grey = new Uint8Array(width * height);
  for (let i = 0, j = 0; i < grey.length; i++, j += 4) {
    grey[i] = (77 * data[j] + 150 * data[j + 1] + 29 * data[j + 2]) >> 8;
  }
  return { width, height, data: grey };
}

/** Stretches `region` to `width` by `height`. Shrinking averages over the source pixels; enlarging is bilinear. */
export function resample(source: Pixels, region: Box, width: number, height: number): Pixels {
  const columns = taps(region[0], region[2], width, source.width);
  const rows = taps(region[1], region[3], height, source.height);
  const left = columns[0].first;
  const last = columns[width - 1];
  const blended = new Float32Array((last.first + last.weights.length - left) * 4);
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  const from = source.data;
  for (let y = 0, out = 0; y < height; y++) {
    blended.fill(0);
    const row = rows[y];
    for (let k = 0; k < row.weights.length; k++) {
      const weight = row.weights[k];
      for (let i = 0, j = ((row.first + k) * source.width + left) * 4; i < blended.length; i += 4, j += 4) {
        blended[i] += weight * from[j];
        blended[i + 1] += weight * from[j + 1];
        blended[i + 2] += weight * from[j + 2];
      }
    }
    for (let x = 0; x < width; x++, out += 4) {
      const { first, weights } = columns[x];
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let k = 0, i = (first - left) * 4; k < weights.length; k++, i += 4) {
        red += weights[k] * blended[i];
        green += weights[k] * blended[i + 1];
        blue += weights[k] * blended[i + 2];
      }
      data[out] = red;
      data[out + 1] = green;
      data[out + 2] = blue;
    }
  }
  return { width, height, data };
}

interface Taps {
  first: number;
  weights: number[];
}

/** For each of `count` output pixels spread from `start` to `end`, the source pixels under it and their shares. */
function taps(start: number, end: number, count: number, limit: number): Taps[] {
  const step = (end - start) / count;
  const reach = Math.min(Math.max(step, 1), limit) / 2;
  return Array.from({ length: count }, (_, i) => {
    const middle = Math.min(Math.max(start + (i + 0.5) * step, reach), limit - reach);
    const [low, high] = [middle - reach, Math.min(middle + reach, limit)];
    const first = Math.floor(low);
    const weights: number[] = [];
    for (let p = first; p < high; p++) weights.push((Math.min(p + 1, high) - Math.max(p, low)) / (2 * reach));
    return { first, weights };
  });
}
