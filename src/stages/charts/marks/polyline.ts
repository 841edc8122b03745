/** Lines as lists of points. */
import { distance, type Point } from '../../../core/geometry.ts';

function gapToSegment(at: Point, a: Point, b: Point): number {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const share = Math.max(0, Math.min(1, ((at[0] - a[0]) * dx + (at[1] - a[1]) * dy) / (dx * dx + dy * dy) || 0));
  return distance(at, [a[0] + share * dx, a[1] + share * dy]);
}

export function gapToLine(at: Point, line: readonly Point[]): number {
  let gap = distance(at, line[0]);
  for (let i = 1; i < line.length; i++) gap = Math.min(gap, gapToSegment(at, line[i - 1], line[i]));
  return gap;
}

/** The share of `points` that lie within `reach` of the line. */
export const shareNear = (points: readonly Point[], line: readonly Point[], reach: number): number =>
  points.filter((at) => gapToLine(at, line) <= reach).length / points.length;

/** Douglas and Peucker's: the fewest points that leave none of the others further off than `tolerance`. */
export function simplified(line: readonly Point[], tolerance: number): Point[] {
  const isKept = line.map((_, i) => i === 0 || i === line.length - 1);
  const spans = [[0, line.length - 1]];
  for (const [from, to] of spans) {
    let [furthest, widest] = [-1, tolerance];
    for (let i = from + 1; i < to; i++) {
      const gap = gapToSegment(line[i], line[from], line[to]);
      if (gap > widest) [furthest, widest] = [i, gap];
    }
    if (furthest < 0) continue;
    isKept[furthest] = true;
    spans.push([from, furthest], [furthest, to]);
  }
  return line.filter((_, i) => isKept[i]);
}

/** Where a line that runs from left to right passes `x`, or its end if that is within `reach`. */
export function passing(line: readonly Point[], x: number, reach: number): Point | null {
  const [first, last] = [line[0], line[line.length - 1]];
  if (x < first[0] - reach || x > last[0] + reach) return null;
  const i = line.findIndex((at) => at[0] >= x);
  if (i <= 0) return [x, (i ? last : first)[1]];
  const [[x0, y0], [x1, y1]] = [line[i - 1], line[i]];
  return [x, y0 + ((y1 - y0) * (x - x0)) / (x1 - x0)];
}

/** Each point is drawn halfway to the middle of its neighbours. */
export const smoothed = (line: readonly Point[]): Point[] =>
  line.map((at, i) =>
    i && i < line.length - 1 ? (at.map((place, k) => (line[i - 1][k] + 2 * place + line[i + 1][k]) / 4) as Point) : at,
  );
