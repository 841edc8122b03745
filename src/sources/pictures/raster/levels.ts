/** Which values of a picture's samples show as black and as white. */
import { quantile } from '../../../core/statistics.ts';

export interface Samples {
  /** Pixel after pixel, row by row. */
  samples: ArrayLike<number>;
  perPixel: number;
  bits: number;
  format?: 'signed' | 'float';
}

export type Range = [black: number, white: number];

/** Hot and dead pixels are at most this share of a picture, and do not set its range. */
const STRAY_SHARE = 0.001;
/** Enough to tell the range by. A prime, so that the samples do not fall in columns. */
const SAMPLED_PIXELS = 65_521;

export function fullRange({ bits, format }: Samples): Range {
  return [0, format === 'float' ? 1 : 2 ** (format === 'signed' ? bits - 1 : bits) - 1];
}

/** Goes by the first `channels` samples of each pixel. */
export function shownRange(picture: Samples, channels: number): Range {
  const [, full] = fullRange(picture);
  if (picture.bits <= 8 && !picture.format) return [0, full];
  const values = someValues(picture, channels);
  const without = (share: number): Range => [quantile(values, share), quantile(values, 1 - share)];
  const [low, high] = without(STRAY_SHARE);
  if (picture.format === 'float' && low >= 0 && high > 0.25 && high <= 1) return [0, 1];
  // Measurements, such as a CT scan's, have no black or white of their own.
  if (picture.bits > 16 || low < 0)
    return [[low, high] as Range, without(0)].find(([from, to]) => to > from) ?? [0, full];
  // Cameras store 8 to 14 bits in 16, which would come out almost black.
  const used = 2 ** Math.max(8, Math.ceil(Math.log2(high + 1)));
  return [0, used <= 2 ** 14 ? Math.min(used - 1, full) : full];
}

function someValues({ samples, perPixel }: Samples, channels: number): number[] {
  const pixels = samples.length / perPixel;
  const values: number[] = [];
  for (let pixel = 0; pixel < pixels; pixel += Math.max(1, pixels / SAMPLED_PIXELS)) {
    for (let i = Math.floor(pixel) * perPixel, end = i + channels; i < end; i++) {
      if (Number.isFinite(samples[i])) values.push(samples[i]);
    }
  }
  return values;
}
