import { blueOf, greenOf, redOf, WHITE } from './colours.ts';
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

/** The same memory, with a `Colour` for each pixel. */
export const coloursOf = ({ data }: Pixels): Int32Array =>
  new Int32Array(data.buffer, data.byteOffset, data.length / 4);

/** In place, so the pixels are spoilt: their grey alone, or their red, green and blue. */
export function firstChannels({ data }: Pixels, channels: number): Pixels['data'] {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const count = data.length / 4;
  // Each pixel is moved whole, and the next one overwrites what is too much of it.
  for (let i = 0; i < count; i++) view.setInt32(i * channels, view.getInt32(4 * i, true), true);
  return data.subarray(0, count * channels);
}

export function toGrey(pixels: Pixels): Grey {
  const colours = coloursOf(pixels);
  const data = new Uint8Array(pixels.width * pixels.height).fill(255);
  for (let i = 0; i < data.length; i++) {
    const colour = colours[i];
    if (colour !== WHITE) data[i] = (77 * redOf(colour) + 150 * greenOf(colour) + 29 * blueOf(colour)) >> 8;
  }
  return { width: pixels.width, height: pixels.height, data };
}

/** An output pixel's shares of the pixels under it are whole numbers that add up to this. */
const WHOLE = 256;
// Two channels that lie apart are weighed in one multiplication.
const RED_AND_BLUE = 0xff00ff;
const GREEN = 0xff00;

/**
 * Stretches `region` to `width` by `height`. Shrinking averages over the source pixels; enlarging is bilinear.
 * It sums ink, the negative of colour, so that white costs next to nothing.
 */
export function resample(source: Pixels, region: Box, width: number, height: number): Pixels {
  const columns = taps(region[0], region[2], width, source.width);
  const rows = taps(region[1], region[3], height, source.height);
  const result = { width, height, data: new Uint8ClampedArray(width * height * 4) };
  const [from, to] = [coloursOf(source), coloursOf(result).fill(WHITE)];
  const left = columns.firsts[0];
  // Two sums for each column under a row of the result: red and blue, and then green.
  const inks = new Int32Array(2 * (columns.firsts[width - 1] + columns.each - left));
  for (let y = 0; y < height; y++) {
    inks.fill(0);
    for (let k = 0; k < rows.each; k += 3) {
      const start = (rows.firsts[y] + k) * source.width + left;
      addRows(inks, from, start, source.width, shareOf(rows, y, k), shareOf(rows, y, k + 1), shareOf(rows, y, k + 2));
    }
    blendAcross(inks, columns, to, y * width);
  }
  return result;
}

const shareOf = ({ shares, each }: Taps, i: number, k: number): number => (k < each ? shares[i * each + k] : 0);

/** Three at a time, with the shares `p`, `q` and `r`. */
function addRows(inks: Int32Array, from: Int32Array, start: number, stride: number, p: number, q: number, r: number) {
  if (p + q + r === 0) return;
  const second = q && stride;
  const third = r && 2 * stride;
  for (let i = 0, at = start, end = inks.length; i < end; i += 2, at++) {
    const a = ~from[at];
    const b = ~from[at + second];
    const c = ~from[at + third];
    if ((a | b | c) === 0) continue;
    inks[i] = (inks[i] + weighed(a & RED_AND_BLUE, p, b & RED_AND_BLUE, q, c & RED_AND_BLUE, r)) | 0;
    inks[i + 1] = (inks[i + 1] + weighed(a & GREEN, p, b & GREEN, q, c & GREEN, r)) | 0;
  }
}

const weighed = (a: number, p: number, b: number, q: number, c: number, r: number): number =>
  (Math.imul(a, p) + Math.imul(b, q) + Math.imul(c, r)) | 0;
const roundedRedAndBlue = (sum: number): number => ((sum + 0x7f007f) >> 8) & RED_AND_BLUE;
const roundedGreen = (sum: number): number => ((sum + 0x7f00) >> 8) & GREEN;

function blendAcross(inks: Int32Array, { firsts, shares, each }: Taps, to: Int32Array, start: number): void {
  for (let x = 0, nextInk = 0, left = firsts[0]; x < firsts.length; x++) {
    let at = 2 * (firsts[x] - left);
    if (nextInk < at) nextInk = at;
    while (nextInk < inks.length && inks[nextInk] === 0) nextInk++;
    if (nextInk >= at + 2 * each) continue;
    let redAndBlue = 0;
    let green = 0;
    for (let k = x * each, end = k + each; k < end; k++, at += 2) {
      redAndBlue = (redAndBlue + Math.imul(roundedRedAndBlue(inks[at]), shares[k])) | 0;
      green = (green + Math.imul(roundedGreen(inks[at + 1]), shares[k])) | 0;
    }
    to[start + x] = ~(roundedRedAndBlue(redAndBlue) | roundedGreen(green));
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
