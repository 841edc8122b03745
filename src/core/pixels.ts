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

/** An output pixel's shares of the pixels under it are whole numbers that add up to this. */
const WHOLE = 256;
// Two channels that lie apart are weighed in one multiplication.
const RED_AND_BLUE = 0xff00ff;
const GREEN = 0xff00;

const wordsOf = ({ buffer, byteOffset, length }: Pixels['data']) => new Int32Array(buffer, byteOffset, length / 4);

/** Stretches `region` to `width` by `height`. Shrinking averages over the source pixels; enlarging is bilinear. */
export function resample(source: Pixels, region: Box, width: number, height: number): Pixels {
  const columns = taps(region[0], region[2], width, source.width);
  const rows = taps(region[1], region[3], height, source.height);
  const [left, right] = [columns.firsts[0], columns.firsts[width - 1] + columns.each];
  const data = new Uint8ClampedArray(width * height * 4);
  const [from, blended, to] = [wordsOf(source.data), new Int32Array(source.width), wordsOf(data)];
  for (let y = 0; y < height; y++) {
    blendDown(
      from.subarray(rows.firsts[y] * source.width),
      rows.shares.subarray(y * rows.each, (y + 1) * rows.each),
      blended,
      left,
      right,
    );
    blendAcross(blended, columns, to.subarray(y * width, (y + 1) * width));
  }
  return { width, height, data };
}

/** An opaque pixel from its weighed sums, rounded. */
const packed = (redAndBlue: number, green: number): number =>
  (((redAndBlue + 0x800080) >> 8) & RED_AND_BLUE) | (((green + 0x8000) >> 8) & GREEN) | (255 << 24);

function blendDown(from: Int32Array, shares: Int32Array, to: Int32Array, left: number, right: number): void {
  const [stride, each] = [to.length, shares.length];
  for (let x = left; x < right; x++) {
    let redAndBlue = 0;
    let green = 0;
    for (let k = 0, at = x; k < each; k++, at += stride) {
      redAndBlue = (redAndBlue + Math.imul(from[at] & RED_AND_BLUE, shares[k])) | 0;
      green = (green + Math.imul(from[at] & GREEN, shares[k])) | 0;
    }
    to[x] = packed(redAndBlue, green);
  }
}

function blendAcross(from: Int32Array, { firsts, shares, each }: Taps, to: Int32Array): void {
  for (let x = 0, k = 0; x < to.length; x++) {
    let redAndBlue = 0;
    let green = 0;
    for (let end = k + each, at = firsts[x]; k < end; k++, at++) {
      redAndBlue = (redAndBlue + Math.imul(from[at] & RED_AND_BLUE, shares[k])) | 0;
      green = (green + Math.imul(from[at] & GREEN, shares[k])) | 0;
    }
    to[x] = packed(redAndBlue, green);
  }
}

/** For each output pixel, the first of the source pixels under it, and the shares of `each` from there on. */
interface Taps {
  firsts: Int32Array;
  shares: Int32Array;
  each: number;
}

function taps(start: number, end: number, count: number, limit: number): Taps {
  const step = (end - start) / count;
  const span = Math.min(Math.max(step, 1), limit);
  const each = Math.min(Math.ceil(span) + 1, limit);
  const [firsts, shares] = [new Int32Array(count), new Int32Array(count * each)];
  for (let i = 0; i < count; i++) {
    const low = Math.min(Math.max(start + (i + 0.5) * step - span / 2, 0), limit - span);
    firsts[i] = Math.min(Math.floor(low), limit - each);
    // Rounding the running total keeps the sum exact.
    for (let k = 0, given = 0; k < each; k++) {
      const total = Math.round(Math.min(Math.max(firsts[i] + k + 1 - low, 0) / span, 1) * WHOLE);
      shares[i * each + k] = total - given;
      given = total;
    }
  }
  return { firsts, shares, each };
}
