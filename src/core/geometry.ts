/**
 * Boxes, quads and affine maps. The y axis points down everywhere. These run for every glyph and path, so they index
 * their arrays: taking one apart goes through an iterator, which is slow to run cold and slow to compile.
 */

export type Point = [x: number, y: number];
export type Box = [x0: number, y0: number, x1: number, y1: number];
/** Top left, top right, bottom right and bottom left, as the text reads. */
export type Quad = [Point, Point, Point, Point];
/** Maps (x, y) to (ax + cy + e, bx + dy + f), as in PDF and canvas. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** Clockwise turns about the origin. */
export const TURNS: Record<0 | 90 | 180 | 270, Matrix> = {
  0: [1, 0, 0, 1, 0, 0],
  90: [0, 1, -1, 0, 0, 0],
  180: [-1, 0, 0, -1, 0, 0],
  270: [0, -1, 1, 0, 0, 0],
};

export const width = (box: Box): number => Math.max(0, box[2] - box[0]);
export const height = (box: Box): number => Math.max(0, box[3] - box[1]);
export const area = (box: Box): number => width(box) * height(box);
export const centre = (box: Box): Point => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
export const distance = (a: Point, b: Point): number => Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);

/** Has no area when the boxes are apart. */
export function intersection(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function union(boxes: readonly Box[]): Box {
  return extent(boxes, 2);
}

export function boundsOf(points: readonly Point[]): Box {
  return extent(points, 0);
}

/** Each item has its first corner at index 0, and the opposite one at `far`. */
function extent(items: readonly number[][], far: number): Box {
  let x0 = Infinity;
  let y0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    x0 = Math.min(x0, item[0]);
    y0 = Math.min(y0, item[1]);
    x1 = Math.max(x1, item[far]);
    y1 = Math.max(y1, item[far + 1]);
  }
  return [x0, y0, x1, y1];
}

/** The length that two boxes share along x, negative by their distance when they are apart. */
export const overlapX = (a: Box, b: Box): number => Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
export const overlapY = (a: Box, b: Box): number => Math.min(a[3], b[3]) - Math.max(a[1], b[1]);

/** The width of the white between two boxes; zero when they touch. */
export const gapBetween = (a: Box, b: Box): number => Math.max(0, -overlapX(a, b), -overlapY(a, b));

/** Whether the boxes run into each other by more than `depth` both ways. */
export const collide = (a: Box, b: Box, depth = 0): boolean => overlapX(a, b) > depth && overlapY(a, b) > depth;

export const sharedArea = (a: Box, b: Box): number => Math.max(0, overlapX(a, b)) * Math.max(0, overlapY(a, b));

export function iou(a: Box, b: Box): number {
  const shared = sharedArea(a, b);
  return shared && shared / (area(a) + area(b) - shared);
}

/** The share of `box`, from 0 to 1, that lies inside `cover`. */
export function shareInside(box: Box, cover: Box): number {
  const shared = sharedArea(box, cover);
  return shared && shared / area(box);
}

export function grow(box: Box, x: number, y = x): Box {
  return [box[0] - x, box[1] - y, box[2] + x, box[3] + y];
}

export function containsPoint(box: Box, point: Point): boolean {
  return point[0] >= box[0] && point[0] <= box[2] && point[1] >= box[1] && point[1] <= box[3];
}

export function quadOf(box: Box): Quad {
  return [
    [box[0], box[1]],
    [box[2], box[1]],
    [box[2], box[3]],
    [box[0], box[3]],
  ];
}

export function mapPoint(matrix: Matrix, point: Point): Point {
  return [
    matrix[0] * point[0] + matrix[2] * point[1] + matrix[4],
    matrix[1] * point[0] + matrix[3] * point[1] + matrix[5],
  ];
}

export function mapQuad(matrix: Matrix, quad: Quad): Quad {
  return [mapPoint(matrix, quad[0]), mapPoint(matrix, quad[1]), mapPoint(matrix, quad[2]), mapPoint(matrix, quad[3])];
}

export function mapBox(matrix: Matrix, box: Box): Box {
  return boundsOf(mapQuad(matrix, quadOf(box)));
}

/** The map that applies `inner` first and `outer` second. */
export function compose(outer: Matrix, inner: Matrix): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const det = a * d - b * c;
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det];
}
