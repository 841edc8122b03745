import { boundsOf, grow, mapPoint, union, type Box, type Matrix, type Point } from '../../../core/geometry.ts';
import type { Mark } from './content.ts';

/** pdf.js packs a path as codes, each followed by this many points: move, line, cubic, quadratic, close. */
const POINTS_AFTER = [1, 1, 3, 2, 0];
const [MOVE, CUBIC, QUADRATIC] = [0, 2, 3];

/** In points: how far a line may lean and still be level, and how thick a filled frame may be. */
const LEAN = 0.3;
const FRAME_THICKNESS = 3;

export interface Subpath {
  box: Box;
  /** Its corners, if it runs only level and plumb; else null. */
  corners: Point[] | null;
  points: Point[];
  isCurved: boolean;
}

export function subpathsOf(path: ArrayLike<number>, matrix: Matrix): Subpath[] {
  const subpaths: Subpath[] = [];
  let points: Point[] = [];
  let square = true;
  let isCurved = false;
  const finish = (): void => {
    if (points.length > 1) subpaths.push({ box: boundsOf(points), corners: square ? points : null, points, isCurved });
    points = [];
    square = true;
    isCurved = false;
  };
  const pointAt = (i: number): Point => mapPoint(matrix, [path[i], path[i + 1]]);

  for (let i = 0; i < path.length; i += 1 + 2 * POINTS_AFTER[path[i]]) {
    const code = path[i];
    if (code === MOVE) finish();
    const end = POINTS_AFTER[code] ? pointAt(i - 1 + 2 * POINTS_AFTER[code]) : points[0];
    if (!end) continue;
    const start = points.at(-1) ?? end;
    if (code === CUBIC || code === QUADRATIC) {
      // Control points can lie far outside the ink, so the curve is sampled.
      const controls: Point[] = [start, pointAt(i + 1), pointAt(code === CUBIC ? i + 3 : i + 1), end];
      points.push(onCurve(controls, 0.25), onCurve(controls, 0.5), onCurve(controls, 0.75));
      square = false;
      isCurved = true;
    } else square &&= isSquareStep(start, end);
    points.push(end);
  }
  finish();
  return subpaths;
}

const isSquareStep = (p: Point, q: Point): boolean => Math.abs(p[0] - q[0]) < LEAN || Math.abs(p[1] - q[1]) < LEAN;

function onCurve(controls: Point[], t: number): Point {
  const u = 1 - t;
  const along = (axis: number): number =>
    u * u * u * controls[0][axis] +
    3 * u * u * t * controls[1][axis] +
    3 * u * t * t * controls[2][axis] +
    t * t * t * controls[3][axis];
  return [along(0), along(1)];
}

export function isRectangle(subpaths: Subpath[]): boolean {
  const corners = subpaths.length === 1 && subpaths[0].corners;
  return (
    !!corners && corners.length >= 4 && corners.length <= 6 && isSquareStep(corners[0], corners[corners.length - 1])
  );
}

/** A frame comes apart into its sides, so that it claims nothing of what it encloses. */
export function strokeMarks(subpaths: Subpath[], lineWidth: number): Mark[] {
  const reach = Math.max(lineWidth, 0.2) / 2;
  return subpaths.flatMap(({ box, corners }): Mark[] => {
    if (!corners) return [{ kind: 'drawing', box: grow(box, reach) }];
    return corners.slice(1).map((corner, i) => ({ kind: 'block', box: grow(boundsOf([corners[i], corner]), reach) }));
  });
}

export function fillMarks(subpaths: Subpath[]): Mark[] {
  if (subpaths.length === 2 && subpaths.every(({ corners }) => corners)) {
    const [outer, inner] = subpaths.map(({ box }) => box);
    const isRing = outer.every((edge, i) => Math.abs(edge - inner[i]) < FRAME_THICKNESS);
    if (isRing) return strokeMarks(subpaths.slice(0, 1), 1);
  }
  return subpaths.map(({ box, corners }) => ({ kind: corners ? 'block' : 'drawing', box: grow(box, 0.05) }));
}

export const boundsOfPath = (subpaths: Subpath[]): Box => union(subpaths.map(({ box }) => box));
