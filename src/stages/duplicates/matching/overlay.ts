/** Two pictures laid over each other, and sampled on one grid. */
import { compose, height, intersection, invert, mapBox, width, type Box, type Matrix } from '../../../core/geometry.ts';
import type { Fingerprint } from '../fingerprint/fingerprint.ts';
import { isHidden } from '../fingerprint/picture.ts';
import { Ripmap } from '../ripmap.ts';

export interface Side<Print = Fingerprint> {
  print: Print;
  ripmap: Ripmap;
  bounds: Box;
}

export const sideOf = <Print extends Fingerprint>(print: Print): Side<Print> => ({
  print,
  ripmap: new Ripmap(print.grey),
  bounds: [0, 0, print.grey.width, print.grey.height],
});

/** A region of picture `a`, and where it lies in picture `b`. */
export interface Placing {
  region: Box;
  toB: Matrix;
}

export interface Grid {
  columns: number;
  rows: number;
  /** From a column and row to picture `a`. */
  toA: Matrix;
}

/** The part of `region` that lands in `b`, to the nearest box. */
export const shared = (a: Side, b: Side, { region, toB }: Placing): Box =>
  intersection(intersection(region, a.bounds), mapBox(invert(toB), b.bounds));

/**
 * A grid of at most about `samples` points, and no finer than either picture. Its cells are `aspect` times as wide as high,
 * where the pixels allow.
 */
export function gridOver({ region, toB }: Placing, samples: number, aspect = 1): Grid {
  const finestX = Math.max(1, 1 / Math.hypot(toB[0], toB[1]));
  const finestY = Math.max(1, 1 / Math.hypot(toB[2], toB[3]));
  const cell = (width(region) * height(region)) / samples;
  const stepY = Math.max(finestY, Math.min(Math.sqrt(cell / aspect), cell / finestX));
  const stepX = Math.max(finestX, cell / stepY);
  const [columns, rows] = [Math.floor(width(region) / stepX), Math.floor(height(region) / stepY)];
  const [x, y] = [width(region) / columns, height(region) / rows];
  return { columns, rows, toA: [x, 0, 0, y, region[0] + x / 2, region[1] + y / 2] };
}

/** Writes 1 for each point of the grid that shows in both pictures, and 0 for the others. Gives the number that show. */
export function markShown(a: Side, b: Side, grid: Grid, toB: Matrix, shown: Float32Array): number {
  const { columns, rows, toA } = grid;
  const m = compose(toB, toA);
  const right = b.bounds[2];
  const bottom = b.bounds[3];
  let count = 0;
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      const x = m[0] * column + m[2] * row + m[4];
      const y = m[1] * column + m[3] * row + m[5];
      const isInside = x >= 0 && y >= 0 && x < right && y < bottom;
      const shows =
        isInside && !isHidden(b.print, x, y) && !isHidden(a.print, toA[0] * column + toA[4], toA[3] * row + toA[5]);
      count += shown[i] = shows ? 1 : 0;
    }
  }
  return count;
}
