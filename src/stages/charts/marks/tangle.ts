/** Ink in which points cannot be counted: a dense cloud, or the tracks of cells or animals. */
import { least } from '../../../core/collections.ts';
import { area, containsPoint, distance, grow, height, type Point } from '../../../core/geometry.ts';
import type { Plot } from '../plot.ts';
import { type Ink, INKED } from '../seeing/ink.ts';
import type { Spot } from '../seeing/spots.ts';

/** Of a tangle: its ink in markers, the share of its box that is ink, and the strokes that a line across it meets. */
const [LEAST_INK, LEAST_COVER, LEAST_STROKES] = [12, 0.12, 2.7];
const LEAST_TRACKS = 5;

/** Whether most markers lie in one large and ragged blot. */
export function isTangled(plot: Plot, ink: Ink, markers: readonly Spot[], markerSize: number): boolean {
  const blots = ink.blots().filter(({ box }) => area(box) < 0.8 * area(plot.box));
  const largest = least(blots, ({ cells }) => -cells.length);
  if (!largest) return false;
  const { cells, box } = largest;
  const inked = cells.length * ink.cellSize ** 2;
  const strokes = cells.filter((cell) => ink.depths[cell - 1] <= INKED).length / (height(box) / ink.cellSize);
  const inside = markers.filter(({ at }) => containsPoint(grow(box, 1), at));
  return (
    inked > LEAST_INK * markerSize ** 2 &&
    inked > LEAST_COVER * area(box) &&
    strokes > LEAST_STROKES &&
    inside.length > markers.length / 2
  );
}

/** Whether many of the PDF's paths wander to and fro, as no line of data does. */
export function hasTracks({ drawing, box }: Plot): boolean {
  const turns = (path: Point[], axis: number) =>
    path.filter((at, i) => i > 1 && (at[axis] - path[i - 1][axis]) * (path[i - 1][axis] - path[i - 2][axis]) < 0)
      .length;
  const isTrack = (path: Point[]) =>
    containsPoint(box, path[0]) &&
    distance(path[0], path[path.length - 1]) > 3 &&
    turns(path, 0) > 2 &&
    turns(path, 1) > 2;
  return (drawing?.strokes.filter(isTrack).length ?? 0) >= LEAST_TRACKS;
}
