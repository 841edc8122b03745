/** The page's vector art, kept as pdf.js packed it until a figure asks for its own. */
import {
  type Box,
  collide,
  compose,
  grow,
  height,
  intersection,
  type Matrix,
  type Point,
  width,
} from '../../../core/geometry.ts';
import type { VectorPath } from '../../crop.ts';
import type { GraphicsState } from './graphics-state.ts';
import { subpathsOf } from './path-shapes.ts';

/** In points. A curved shape smaller than this is a marker or a letter, and its box says enough. */
const SMALL = 12;
/** A figure with more is a map or a cloud of cells, and gives none. */
const [MOST_PATHS, MOST_POINTS] = [20_000, 100_000];

interface Painted {
  packed: Float32Array;
  ctm: Matrix;
  /** What the clip leaves of it. */
  box: Box;
  fill: string | null;
  stroke: string | null;
}

export class Paths {
  readonly #painted: Painted[] = [];

  add(
    packed: Float32Array,
    box: Box,
    { ctm, clip, fill, stroke }: GraphicsState,
    isFilled: boolean,
    isStroked: boolean,
  ) {
    this.#painted.push({
      packed,
      ctm,
      box: intersection(grow(box, 0.1), clip),
      fill: isFilled && fill.alpha > 0 ? fill.colour : null,
      stroke: isStroked && stroke.alpha > 0 ? stroke.colour : null,
    });
  }

  /** Those that reach into `region` of the page, in the order of painting. */
  within(region: Box, toPixels: Matrix): VectorPath[] {
    const small = SMALL * Math.hypot(toPixels[0], toPixels[1]);
    const paths: VectorPath[] = [];
    let pointCount = 0;
    for (const { packed, ctm, box: reach, fill, stroke } of this.#painted) {
      if (!(fill ?? stroke) || !collide(reach, region)) continue;
      for (const { box, points, isCurved } of subpathsOf(packed, compose(toPixels, ctm))) {
        const outline = isCurved && Math.max(width(box), height(box)) < small ? [] : outlineOf(points);
        pointCount += outline.length / 2;
        paths.push({ box: box.map(short) as Box, outline, fill, stroke });
      }
      if (paths.length > MOST_PATHS || pointCount > MOST_POINTS) return [];
    }
    return paths;
  }
}

function outlineOf(points: Point[]): number[] {
  const outline: number[] = [];
  for (const point of points) outline.push(short(point[0]), short(point[1]));
  return outline;
}

const short = (place: number): number => Math.round(place * 100) / 100;
