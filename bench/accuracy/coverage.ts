/** How much of one quad lies on others. */
import { boundsOf, distance, grow, intersection, type Point, type Quad } from '../../src/core/geometry.ts';

const GRID = 7;
/** Margins are in proportion to the text's height, but never to less than this many pixels. */
const SMALLEST_TEXT = 8;

const between = (a: Point, b: Point, t: number): Point => [(1 - t) * a[0] + t * b[0], (1 - t) * a[1] + t * b[1]];
const edgesOf = (corners: Point[]): [Point, Point][] =>
  corners.map((from, i) => [from, corners[(i + 1) % corners.length]]);

/** The signed distance of `point` from the line through the edge. */
function offset([from, to]: [Point, Point], point: Point): number {
  const cross = (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
  return cross / (distance(from, to) || 1);
}

/** The share of a grid of points on `quad` that falls on any of `others`, each widened by `slack` text heights. */
export function coverage(quad: Quad, others: readonly { quad: Quad }[], slack = 0): number {
  const targets = others.flatMap(({ quad: other }) => {
    const edges = edgesOf(other);
    const margin = slack * Math.max(SMALLEST_TEXT, Math.min(...edges.map((edge) => distance(...edge))));
    const [x0, y0, x1, y1] = intersection(boundsOf(quad), grow(boundsOf(other), 2 * margin));
    return x0 <= x1 && y0 <= y1 ? [{ edges, margin }] : [];
  });
  let hits = 0;
  for (let cell = 0; cell < GRID * GRID && targets.length > 0; cell++) {
    const [across, down] = [((cell % GRID) + 0.5) / GRID, (Math.floor(cell / GRID) + 0.5) / GRID];
    const point = between(between(quad[0], quad[1], across), between(quad[3], quad[2], across), down);
    const isOn = ({ edges, margin }: (typeof targets)[number]): boolean =>
      [1, -1].some((winding) => edges.every((edge) => winding * offset(edge, point) >= -margin));
    if (targets.some(isOn)) hits++;
  }
  return hits / (GRID * GRID);
}

const signedArea = (corners: Point[]): number =>
  edgesOf(corners).reduce((sum, [[x0, y0], [x1, y1]]) => sum + x0 * y1 - x1 * y0, 0) / 2;

export const quadArea = (quad: Quad): number => Math.abs(signedArea(quad));

/** Exact for convex quads: `a` is clipped by each edge of `b`. */
export function sharedArea(a: Quad, b: Quad): number {
  const winding = Math.sign(signedArea(b));
  const clip = (corners: Point[], edge: [Point, Point]): Point[] =>
    edgesOf(corners).flatMap(([from, to]) => {
      const [start, end] = [winding * offset(edge, from), winding * offset(edge, to)];
      return [...(start >= 0 ? [from] : []), ...(start * end < 0 ? [between(from, to, start / (start - end))] : [])];
    });
  return winding ? Math.abs(signedArea(edgesOf(b).reduce(clip, a))) : 0;
}
