/** Lines that are one path each need no tracing, and cannot be confused where they cross. */
import { boundsOf, containsPoint, distance, grow, height, type Point, width } from '../../../core/geometry.ts';
import { gapToLine, passing, simplified } from '../marks/polyline.ts';
import type { Found, Plot } from '../plot.ts';
import { inkStyle, meanStyle } from '../seeing/style.ts';
import type { Drawing } from './drawing.ts';

/** In working pixels. */
const REACH = 2.5;
/** A path with more corners than this through a few markers is a fitted curve, and not the data. */
const FITTED_CORNERS = 3;
const MOST_STROKES = 40;

/** Undefined unless such paths account for nearly all that was traced. */
export function strokedLines({ box, sight }: Plot, { strokes }: Drawing, found: Found[]): Found[] | undefined {
  const marks = found.flatMap((one) => one.marks);
  const traced = found.map((one) => one.marks.map(({ at }) => at)).filter(({ length }) => length > 1);
  const candidates = strokes
    .map((points) => points.filter((at) => containsPoint(grow(box, 6), at)))
    .filter(
      (points) => points.length > 2 && width(boundsOf(points)) > 0.06 * width(box) && height(boundsOf(points)) > 0.5,
    )
    .map((points) => (points[0][0] > points[points.length - 1][0] ? points.toReversed() : points))
    .filter((points) => points.every(([x], i) => !i || x > points[i - 1][0] - 0.5));
  if (candidates.length > MOST_STROKES) return undefined;
  const lines = candidates.flatMap((points, i) => {
    const [first, last] = [points[0], points[points.length - 1]];
    const samples = Array.from(
      { length: 20 },
      (_, k): Point => passing(points, first[0] + ((k + 0.5) / 20) * (last[0] - first[0]), 1) ?? first,
    );
    const isRepeat = candidates.slice(0, i).some((other) => samples.every((at) => gapToLine(at, other) < 0.1));
    const isTraced = samples.filter((at) => traced.some((line) => gapToLine(at, line) < REACH)).length >= 8;
    return isTraced && !isRepeat ? { points, samples } : [];
  });
  const covered = marks.filter(({ at }) => lines.some(({ points }) => gapToLine(at, points) < REACH));
  const markerCount = Math.max(0, ...found.flatMap((one) => (one.isTraced ? [] : one.marks.length)));
  const isFitted =
    found.every(({ isTraced }) => !isTraced) &&
    lines.some(({ points }) => points.length > FITTED_CORNERS * markerCount);
  if (!lines.length || isFitted || covered.length < 0.8 * marks.length) return undefined;
  return lines.map(({ points, samples }) => ({
    style: meanStyle(samples.map((at) => ({ style: inkStyle(sight, at) }))),
    marks: (points.length > 60 ? simplified(points, 0.02) : points).map((at) => {
      const isAlone = points.length <= 60 && lines.filter((line) => gapToLine(at, line.points) < REACH).length === 1;
      return { ...(isAlone && marks.find((mark) => distance(mark.at, at) < REACH)), at };
    }),
  }));
}
