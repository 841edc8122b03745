/** Follows the straight edges of a mark in the pixels, from where the network has seen one. */
import { gapOf } from '../../../core/colours.ts';
import type { Box } from '../../../core/geometry.ts';
import { colourIn, type Plot } from '../plot.ts';

/** A step of colour that is an edge. */
const STEP = 26;

export interface Rectangle {
  from: number;
  to: number;
  low: number;
  high: number;
}

export function rectangleOf({ horizontal }: Plot, [left, top, right, bottom]: Box): Rectangle {
  return horizontal
    ? { from: top, to: bottom, low: left, high: right }
    : { from: left, to: right, low: -bottom, high: -top };
}

/** The sharpest step of colour, going up the values, within `slack` of a place. */
export function stepUp(plot: Plot, u: number, v: number, slack: number): number {
  let step = 0;
  for (let at = v - slack; at <= v + slack; at++)
    step = Math.max(step, gapOf(colourIn(plot, u, at - 1), colourIn(plot, u, at + 1)));
  return step;
}

export const hasRule = (plot: Plot, u: number, v: number, slack = 1): boolean => stepUp(plot, u, v, slack) > STEP;

function hasWall(plot: Plot, u: number, v: number): boolean {
  for (let du = -2; du <= 2; du++)
    if (gapOf(colourIn(plot, u + du - 1, v), colourIn(plot, u + du + 1, v)) > STEP) return true;
  return false;
}

/** The last place at which `holds` does, going from `start` in steps of `way` over gaps of at most `gap`. */
export function reachOf(start: number, way: number, gap: number, holds: (place: number) => boolean): number {
  let last = start;
  for (let place = start + way; Math.abs(place - last) <= gap + 1 && Math.abs(place - start) < 700; place += way) {
    if (holds(place)) last = place;
  }
  return last;
}

/** The rectangle that has a rule across it, or for a side, at this place. */
export function rectangleAt(plot: Plot, u: number, v: number): Rectangle {
  const sharpness = Math.max(STEP, 0.45 * Math.max(...[-3, 0, 3].map((du) => stepUp(plot, u + du, v, 2))));
  const [from, to] = [-1, 1].map((way) => reachOf(u, way, 2, (place) => stepUp(plot, place, v, 2) > sharpness));
  const [low, high] = [-1, 1].map((way) =>
    reachOf(v, way, 1, (place) => hasWall(plot, from, place) && hasWall(plot, to, place)),
  );
  return { from, to, low, high };
}
