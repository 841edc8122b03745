/** The connected patches of a figure's ink: a glyph, a chart's axes with its bars, a photo. */
import { blobBoxesOf } from '../../../core/blobs.ts';
import type { Box } from '../../../core/geometry.ts';

/** `ink` is 1 or 0 for each pixel, row by row. Pixels that touch at a corner are connected. */
export function findPieces(ink: Uint8Array, width: number, [left, top, right, bottom]: Box): Box[] {
  const data = new Uint8Array((right - left) * (bottom - top));
  for (let y = top, i = 0; y < bottom; y++) for (let x = left; x < right; x++) data[i++] = ink[y * width + x] ? 0 : 255;
  const boxes = blobBoxesOf({ width: right - left, height: bottom - top, data }, 1);
  return boxes.map((box) => [box[0] + left, box[1] + top, box[2] + left, box[3] + top]);
}
