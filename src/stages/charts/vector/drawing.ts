/** A plot's vector art in working pixels, sorted into what marks are made of. */
import { least, sum } from '../../../core/collections.ts';
import {
  type Box,
  centre,
  collide,
  distance,
  grow,
  height,
  invert,
  mapBox,
  mapPoint,
  type Matrix,
  type Point,
  quadOf,
  width,
} from '../../../core/geometry.ts';
import type { VectorPath } from '../../../sources/crop.ts';
import type { Direction } from '../axes/runs.ts';

/** In working pixels. */
const [LEAN, THIN, LARGEST_MARKER, SURROUNDINGS] = [0.08, 3, 22, 25];

/** A level or plumb stretch: at `place` in one direction, and from one end to the other in the other. */
interface Edge {
  place: number;
  from: number;
  to: number;
}

export interface Shape {
  at: Point;
  /** The same for all of one colour and form, and for all that are also of one size. */
  paint: string;
  look: string;
  /** How far the point that it stands for may be from its middle. */
  slack: number;
}

export class Drawing {
  /** By the direction in which their place is measured. */
  readonly #edges: [Edge[], Edge[]] = [[], []];
  readonly shapes: Shape[] = [];
  /** Those with a side left open too, as a bar's is on its axis. */
  readonly rectangles: Box[] = [];
  /** The outlines that are stroked and not filled. */
  readonly strokes: Point[][] = [];

  constructor(paths: readonly VectorPath[], toCrop: Matrix, plot: Box) {
    const toWorking = invert(toCrop);
    const region = mapBox(toCrop, grow(plot, SURROUNDINGS));
    for (const path of paths) if (collide(grow(path.box, 1), region)) this.#add(path, toWorking);
  }

  #add(path: VectorPath, toWorking: Matrix): void {
    const { outline, fill, stroke } = path;
    const box = mapBox(toWorking, path.box);
    const points: Point[] = [];
    for (let i = 0; i < outline.length; i += 2) points.push(mapPoint(toWorking, [outline[i], outline[i + 1]]));
    const sides = [width(box), height(box)];
    if (Math.max(...sides) < LARGEST_MARKER && Math.min(...sides) > 0.6 * Math.max(...sides, 1)) {
      const triangle = triangleOf(points);
      const paint = [fill, stroke, points.length, triangle ? leanOf(triangle, box) : 0].join();
      this.shapes.push({
        at: centre(box),
        paint,
        look: [paint, ...sides.map(Math.round)].join(),
        slack: triangle ? sides[1] / 6 : 0,
      });
    }
    if (!fill && points.length) this.strokes.push(points);
    if (isRectangle(points, box)) this.rectangles.push(box);
    this.#addEdges(points);
    // A rule is often drawn as a thin filled rectangle, and then its middle counts and not its sides.
    if (!stroke && points.length && Math.min(...sides) < THIN) this.#addMiddle(box);
  }

  #addEdges(points: Point[]): void {
    for (let i = 1; i < points.length; i++) {
      const a = points[i - 1];
      const b = points[i];
      for (let direction = 0; direction < 2; direction++) {
        const from = Math.min(a[1 - direction], b[1 - direction]);
        const to = Math.max(a[1 - direction], b[1 - direction]);
        const isSquare = Math.abs(a[direction] - b[direction]) < LEAN && to - from > 0.5;
        if (isSquare) this.#edges[direction].push({ place: a[direction], from, to });
      }
    }
  }

  #addMiddle(box: Box): void {
    const direction = width(box) < height(box) ? 0 : 1;
    const edges = this.#edges[direction];
    const isSide = ({ place, from, to }: Edge) =>
      place > box[direction] - LEAN &&
      place < box[direction + 2] + LEAN &&
      from > box[1 - direction] - LEAN &&
      to < box[3 - direction] + LEAN;
    while (edges.length && isSide(edges[edges.length - 1])) edges.pop();
    edges.push({ place: centre(box)[direction], from: box[1 - direction], to: box[3 - direction] });
  }

  /** Moves `at` in `direction` by at most `reach`, onto an edge that passes it or ends within `aside` of it. */
  ontoEdge(at: Point, direction: Direction, reach: number, aside: number): Point | undefined {
    const cross = at[1 - direction];
    const edge = least(this.#edges[direction], ({ place, from, to }) => {
      const gap = Math.abs(place - at[direction]);
      // A grid line may pass close by, so the shorter of two edges is likelier to be the mark's.
      return gap <= reach && cross > from - aside && cross < to + aside ? gap + Math.log1p(to - from) : Infinity;
    });
    return edge && (direction ? [at[0], edge.place] : [edge.place, at[1]]);
  }

  /** Onto the end of a line that runs in `direction`, as an error bar without a cap does. */
  ontoEnd(at: Point, direction: Direction, reach: number): Point | undefined {
    const ends = this.#edges[1 - direction]
      .filter(({ place }) => Math.abs(place - at[1 - direction]) <= reach)
      .flatMap(({ place, from, to }) => [from, to].map((end): Point => (direction ? [place, end] : [end, place])));
    return nearest(ends, at, reach);
  }
}

export function nearest(points: readonly Point[], at: Point, reach: number): Point | undefined {
  return least(points, (point) => (distance(point, at) <= reach ? distance(point, at) : Infinity));
}

function isRectangle(points: Point[], box: Box): boolean {
  const isAt = (corner: Point) => (point: Point) => distance(point, corner) < 3 * LEAN;
  return (
    points.length < 9 && width(box) > 1 && height(box) > 1 && quadOf(box).every((corner) => points.some(isAt(corner)))
  );
}

/** Its corners, if it has just three. */
function triangleOf(points: Point[]): Point[] | undefined {
  const corners: Point[] = [];
  for (const point of points) {
    const isNew = corners.every((corner) => distance(corner, point) > 0);
    if (isNew && corners.push(point) > 3) return undefined;
  }
  return corners.length === 3 ? corners : undefined;
}

/** Tells a triangle that points up from one that points down. */
const leanOf = (corners: Point[], box: Box): number =>
  Math.sign(Math.round(sum(corners, ([, y]) => y - centre(box)[1])));
