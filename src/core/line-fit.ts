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
  for (let i = 0; i < points.length; i++) {
    for (let j = i + 1; j < points.length; j++) {
      const a = points[i];
      const b = points[j];
      if (a[0] === b[0] || Math.abs(b[1] - a[1]) <= tolerance) continue;
      const missOf = (at: Point) =>
        Math.abs(a[1] + ((b[1] - a[1]) * (at[0] - a[0])) / (b[0] - a[0]) - at[1]) / tolerance;
      const score = sum(points, (at) => (missOf(at) <= 1 ? 1 - missOf(at) / 4 : 0));
      if (score > bestScore) [best, bestScore] = [items.filter((_, k) => missOf(points[k]) <= 1), score];
    }
  }
  return best;
}
