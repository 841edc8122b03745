/** The connected patches of a figure's ink: a glyph, a chart's axes with its bars, a photo. */
import type { Box } from '../core/geometry';

/** `ink` is 1 or 0 for each pixel, row by row. Pixels that touch at a corner are connected. */
export function findPieces(ink: Uint8Array, width: number, [left, top, right, bottom]: Box): Box[] {
  const pieces: Box[] = [];
  const parents: number[] = [];
  const rootOf = (i: number) => {
    while (parents[i] !== i) i = parents[i] = parents[parents[i]];
    return i;
  };
  const merge = (into: number, from: number) => {
    if (into === from) return;
    parents[from] = into;
    extend(pieces[into], ...pieces[from]);
  };

  // Each run of ink in a row is three numbers: its start, its end and its piece.
  let above: number[] = [];
  for (let y = top, row = top * width; y < bottom; y++, row += width) {
    const runs: number[] = [];
    for (let x = left, first = 0; x < right; x++) {
      if (!ink[row + x]) continue;
      const start = x;
      while (x < right && ink[row + x]) x++;
      while (first < above.length && above[first + 1] < start) first += 3;
      let own = -1;
      for (let i = first; i < above.length && above[i] <= x; i += 3) {
        if (own < 0) own = rootOf(above[i + 2]);
        else merge(own, rootOf(above[i + 2]));
      }
      if (own < 0) parents.push((own = pieces.push([start, y, x, y + 1]) - 1));
      else extend(pieces[own], start, y, x, y + 1);
      runs.push(start, x, own);
    }
    above = runs;
  }
  return pieces.filter((_, i) => parents[i] === i);
}

function extend(box: Box, x0: number, y0: number, x1: number, y1: number): void {
  box[0] = Math.min(box[0], x0);
  box[1] = Math.min(box[1], y0);
  box[2] = Math.max(box[2], x1);
  box[3] = Math.max(box[3], y1);
}

/** The wider of the gaps across and down between two boxes; 0 or less if they touch. */
export const gapBetween = (a: Box, b: Box): number => Math.max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]);
