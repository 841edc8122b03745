/** Boxes, quads and affine maps. The y axis points down everywhere. */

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
export const distance = (a: Point, b: Point): number => Math.hypot(b[0] - a[0], b[1] - a[1]);

/** Has no area when the boxes are apart. */
export function intersection(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function union(boxes: readonly Box[]): Box {
  const all: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    all[0] = Math.min(all[0], box[0]);
    all[1] = Math.min(all[1], box[1]);
    all[2] = Math.max(all[2], box[2]);
    all[3] = Math.max(all[3], box[3]);
  }
  return all;
}

/** The length that two boxes share along x, negative by their distance when they are apart. */
export const overlapX = (a: Box, b: Box): number => Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
export const overlapY = (a: Box, b: Box): number => Math.min(a[3], b[3]) - Math.max(a[1], b[1]);

/** The width of the white between two boxes; zero when they touch. */
export const gapBetween = (a: Box, b: Box): number => Math.max(0, -overlapX(a, b), -overlapY(a, b));

/** Whether the boxes run into each other by more than `depth` both ways. */
export const collide = (a: Box, b: Box, depth = 0): boolean => overlapX(a, b) > depth && overlapY(a, b) > depth;

export function iou(a: Box, b: Box): number {
  const shared = area(intersection(a, b));
  return shared && shared / (area(a) + area(b) - shared);
}

/** The share of `box`, from 0 to 1, that lies inside `cover`. */
export function shareInside(box: Box, cover: Box): number {
  const shared = area(intersection(box, cover));
  return shared && shared / area(box);
}

export function grow(box: Box, x: number, y = x): Box {
  return [box[0] - x, box[1] - y, box[2] + x, box[3] + y];
}

export function containsPoint(box: Box, [x, y]: Point): boolean {
  return x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3];
}

export function boundsOf(points: readonly Point[]): Box {
  return union(points.map(([x, y]) => [x, y, x, y]));
}

export function quadOf([x0, y0, x1, y1]: Box): Quad {
  return [
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
  ];
}

export function mapPoint([a, b, c, d, e, f]: Matrix, [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

export function mapQuad(matrix: Matrix, quad: Quad): Quad {
  return quad.map((point) => mapPoint(matrix, point)) as Quad;
}

export function mapBox(matrix: Matrix, box: Box): Box {
  return boundsOf(mapQuad(matrix, quadOf(box)));
}

/** The map that applies `inner` first and `outer` second. */
export function compose(outer: Matrix, inner: Matrix): Matrix {
  const [a, b, c, d] = outer;
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    ...mapPoint(outer, [inner[4], inner[5]]),
  ];
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const det = a * d - b * c;
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det];
}
