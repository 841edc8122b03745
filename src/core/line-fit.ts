import { sum } from './collections.ts';
import type { Point } from './geometry.ts';

export interface LineFit {
  slope: number;
  offset: number;
}

/** By least squares. Null unless two of the points differ in x. */
export function fitLine(points: readonly Point[]): LineFit | null {
  const [meanX, meanY] = [0, 1].map((i) => sum(points, (point) => point[i]) / points.length);
  const spread = sum(points, ([x]) => (x - meanX) ** 2);
  if (!(spread > 1e-18)) return null;
  const slope = sum(points, ([x, y]) => (x - meanX) * (y - meanY)) / spread;
  return { slope, offset: meanY - slope * meanX };
}

/** The most items that one line passes close to, however wild the others are. `tolerance` is in y. */
export function inLine<T>(items: readonly T[], pointOf: (item: T) => Point, tolerance: number): T[] {
  const points = items.map(pointOf);
  let [best, bestScore]: [T[], number] = [[], 0];
  for (const [i, [x0, y0]] of points.entries()) {
    for (const [x1, y1] of points.slice(i + 1)) {
      if (x0 === x1 || Math.abs(y1 - y0) <= tolerance) continue;
      const misses = points.map(([x, y]) => Math.abs(y0 + ((y1 - y0) * (x - x0)) / (x1 - x0) - y) / tolerance);
      const score = sum(misses, (miss) => (miss <= 1 ? 1 - miss / 4 : 0));
      if (score > bestScore) [best, bestScore] = [items.filter((_, k) => misses[k] <= 1), score];
    }
  }
  return best;
}
