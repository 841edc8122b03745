import type { Pixels } from '../../../core/pixels.ts';

/** Along each side of a block. Lines are thicker in a larger picture, so none falls between the samples. */
const MOST_SAMPLES = 3.5;

/**
 * Averages blocks of whole pixels. Unlike `resample` it shares no pixel between two blocks, which keeps
 * gutters and seams sharp and takes a fraction of the time.
 */
export function shrink(source: Pixels, width: number, height: number): Pixels {
  const from = new Int32Array(source.data.buffer, source.data.byteOffset, source.width * source.height);
  const to = new Int32Array(width * height);
  const step = Math.ceil(Math.max(source.width / width, source.height / height) / MOST_SAMPLES);
  const edges = (count: number, length: number) =>
    Int32Array.from({ length: count + 1 }, (_, i) => Math.floor((i * length) / count));
  const columns = edges(width, source.width);
  const rows = edges(height, source.height);
  const stride = source.width;
  for (let y = 0, out = 0; y < height; y++) {
    const top = rows[y] * stride;
    const bottom = rows[y + 1] * stride;
    for (let x = 0; x < width; x++) {
      const left = columns[x];
      const right = columns[x + 1];
      // Summed in the two halves of one number.
      let redBlue = 0;
      let green = 0;
      let count = 0;
      for (let row = top; row < bottom; row += step * stride) {
        for (let p = row + left; p < row + right; p += step, count++) {
          redBlue = (redBlue + (from[p] & 0xff00ff)) | 0;
          green = (green + (from[p] & 0xff00)) | 0;
        }
      }
      const share = 1.0001 / count;
      to[out++] =
        ((redBlue & 0xffff) * share) | (((green >> 8) * share) << 8) | (((redBlue >>> 16) * share) << 16) | (255 << 24);
    }
  }
  return { width, height, data: new Uint8ClampedArray(to.buffer) };
}
