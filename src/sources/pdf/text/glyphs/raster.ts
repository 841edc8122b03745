import type { Matrix } from '../../../../core/geometry.ts';
import { transformed, type Contour } from './outline.ts';

/**
 * The share of each pixel that is inside, row by row. `toPixels` must keep the contours a pixel clear of the right side.
 * Each edge adds its height to the pixels that it crosses, and a running sum along the row carries that to their right.
 */
export function fill(contours: Contour[], toPixels: Matrix, width: number, height: number): Float32Array {
  const cover = new Float32Array(width * height);
  for (const points of transformed(contours, toPixels)) {
    for (let i = 0, last = points.length - 2; i < points.length; last = i, i += 2) {
      addEdge(cover, width, points[last], points[last + 1], points[i], points[i + 1]);
    }
  }
  for (let i = 0, winding = 0; i < cover.length; i++) cover[i] = Math.min(1, Math.abs((winding += cover[i])));
  return cover;
}

function addEdge(cover: Float32Array, width: number, x0: number, y0: number, x1: number, y1: number): void {
  if (y0 === y1) return;
  const slope = (x1 - x0) / (y1 - y0);
  const sign = y1 > y0 ? 1 : -1;
  const end = Math.max(y0, y1);
  for (let from = Math.min(y0, y1); from < end; from = Math.floor(from) + 1) {
    const rise = Math.min(end, Math.floor(from) + 1) - from;
    const row = Math.floor(from) * width;
    const pieces = Math.ceil(Math.abs(slope * rise)) || 1;
    const share = (sign * rise) / pieces;
    for (let piece = 0.5; piece < pieces; piece++) {
      const x = x0 + slope * (from - y0 + (rise * piece) / pieces);
      const column = Math.floor(x);
      cover[row + column] += share * (column + 1 - x);
      cover[row + column + 1] += share * (x - column);
    }
  }
}
