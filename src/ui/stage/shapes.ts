/** Boxes and quads as SVG takes them, and as a user moves them. */
import {
  compose,
  distance,
  height,
  invert,
  mapPoint,
  mapQuad,
  quadOf,
  width,
  type Box,
  type Matrix,
  type Point,
  type Quad,
} from '../../core/geometry.ts';

export const rectOf = (box: Box) => ({ x: box[0], y: box[1], width: width(box), height: height(box) });
export const pointsOf = (quad: Quad): string => quad.join(' ');
export const matrixOf = (matrix: Matrix): string => `matrix(${matrix.join(' ')})`;

/** Which edges move: -1 is the left or top one, 1 the right or bottom one. Neither moves the whole shape. */
export type Grip = [horizontal: number, vertical: number];

/** From the unit square to the quad, taken as a parallelogram. */
export const frameOf = ([origin, right, , below]: Quad): Matrix => [
  ...([right[0] - origin[0], right[1] - origin[1], below[0] - origin[0], below[1] - origin[1]] as const),
  ...origin,
];

/** Drags a grip by `shift`. A slanted quad keeps its slant, and no side gets shorter than `minSide`. */
export function dragGrip(quad: Quad, [horizontal, vertical]: Grip, shift: Point, minSide: number): Quad {
  if (!horizontal && !vertical) return mapQuad([1, 0, 0, 1, ...shift], quad);
  const frame = frameOf(quad);
  const [u, v] = mapPoint(compose(invert(frame), [1, 0, 0, 1, ...quad[0]]), shift);
  const span = (side: number, by: number, length: number): Point => {
    const least = minSide / length;
    return [side < 0 ? Math.min(by, 1 - least) : 0, side > 0 ? Math.max(1 + by, least) : 1];
  };
  const [left, right] = span(horizontal, u, distance(quad[0], quad[1]));
  const [top, bottom] = span(vertical, v, distance(quad[0], quad[3]));
  return mapQuad(frame, quadOf([left, top, right, bottom]));
}

export const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
