/** The connected patches of a figure's ink: a glyph, a chart's axes with its bars, a photo. */
import { blobsOf } from '../../../core/blobs.ts';
import type { Box } from '../../../core/geometry.ts';

/** `ink` is 1 or 0 for each pixel, row by row. Pixels that touch at a corner are connected. */
export function findPieces(ink: Uint8Array, width: number, [left, top, right, bottom]: Box): Box[] {
  const data = new Uint8Array((right - left) * (bottom - top));
  for (let y = top, i = 0; y < bottom; y++) for (let x = left; x < right; x++) data[i++] = 1 - ink[y * width + x];
  const blobs = blobsOf({ width: right - left, height: bottom - top, data }, 1);
  return blobs.map(({ box: [x0, y0, x1, y1] }) => [x0 + left, y0 + top, x1 + left, y1 + top]);
}
