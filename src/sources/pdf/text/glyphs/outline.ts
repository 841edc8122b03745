import { IDENTITY, shareInside, type Box, type Matrix } from '../../../../core/geometry.ts';

/** A closed polygon, as x and y in turn. */
export type Contour = number[];

/** A glyph in ems from its origin, with y upwards. */
export interface Outline {
  contours: Contour[];
  advance: number;
}

/** The codes of pdf.js's packed paths. */
export const STEP = { move: 0, line: 1, cubic: 2, quadratic: 3, close: 4 };
const POINTS_AFTER = [1, 1, 3, 2, 0];
const PIECES_PER_CURVE = 4;

export function contoursOf(path: ArrayLike<number>, matrix: Matrix = IDENTITY): Contour[] {
  const contours: Contour[] = [];
  let contour: Contour = [];
  for (let i = 0; i < path.length; i += 1 + 2 * POINTS_AFTER[path[i]]) {
    const step = path[i];
    if (step === STEP.move) contours.push((contour = []));
    if (step === STEP.move || step === STEP.line) contour.push(path[i + 1], path[i + 2]);
    else if (step !== STEP.close) addCurve(contour, path, i + 1, step === STEP.cubic);
  }
  const closed = contours.filter(({ length }) => length >= 6);
  return matrix === IDENTITY ? closed : transformed(closed, matrix);
}

function addCurve(contour: Contour, path: ArrayLike<number>, at: number, isCubic: boolean): void {
  const start = contour.length - 2;
  for (let piece = 1; piece <= PIECES_PER_CURVE; piece++) {
    const t = piece / PIECES_PER_CURVE;
    const u = 1 - t;
    for (let axis = 0; axis < 2; axis++) {
      const from = contour[start + axis];
      const i = at + axis;
      contour.push(
        isCubic
          ? u * u * u * from + 3 * u * t * (u * path[i] + t * path[i + 2]) + t * t * t * path[i + 4]
          : u * u * from + 2 * u * t * path[i] + t * t * path[i + 2],
      );
    }
  }
}

export const transformed = (contours: Contour[], [a, b, c, d, e, f]: Matrix): Contour[] =>
  contours.map((points) =>
    points.map((value, i) => (i % 2 ? b * points[i - 1] + d * value + f : a * value + c * points[i + 1] + e)),
  );

export function inkOf(contours: Contour[]): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const points of contours) {
    for (let i = 0; i < points.length; i++) {
      const axis = i & 1;
      if (points[i] < box[axis]) box[axis] = points[i];
      if (points[i] > box[axis + 2]) box[axis + 2] = points[i];
    }
  }
  return box;
}

/** A bitmap's ink as one rectangle for each stretch of a row, in its pixels. */
export function contoursOfBitmap(width: number, height: number, isInk: (x: number, y: number) => boolean): Contour[] {
  const contours: Contour[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const start = x;
      while (x < width && isInk(x, y)) x++;
      if (x > start) contours.push([start, y, x, y, x, y + 1, start, y + 1]);
    }
  }
  return contours;
}

/** Positive if it runs anticlockwise. */
export function areaOf(points: Contour): number {
  let area = 0;
  for (let i = 0, last = points.length - 2; i < points.length; last = i, i += 2) {
    area += (points[last] * points[i + 1] - points[last + 1] * points[i]) / 2;
  }
  return area;
}

/** Turns each contour that lies within another the other way round, as the even-odd rule would fill them. */
export function holesReversed(contours: Contour[]): Contour[] {
  const boxes = contours.map((points) => inkOf([points]));
  return contours.map((points, i) => {
    const isHole = boxes.filter((box, j) => j !== i && shareInside(boxes[i], box) > 0.99).length % 2 === 1;
    return areaOf(points) < 0 === isHole ? points : points.map((_, k) => points[points.length - 2 - k + 2 * (k & 1)]);
  });
}
