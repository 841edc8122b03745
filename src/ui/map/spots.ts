/** The panels on the map, and the ways of picking among them. */
import { polygonContains } from 'd3-polygon';
import type { ClassLabel } from '../../record/class-label.ts';
import { least } from '../../core/collections.ts';
import { distance, type Point } from '../../core/geometry.ts';
import type { MappedPanel } from '../../library/map/mapped-panels.ts';
import { panelKey, type Layout } from './layout.ts';

/** A step sideways counts this much more than one ahead. */
const SIDEWAYS = 2.5;

export interface Spot extends MappedPanel {
  /** Its place in the layout. */
  index: number;
  cell: Point;
}

/** Without the panels that have gone since the layout was made. */
export function spotsOf(layout: Layout, panels: MappedPanel[]): Spot[] {
  const present = new Map(panels.map((panel) => [panelKey(panel), panel]));
  return layout.panels.flatMap((placed, index) => {
    const panel = present.get(panelKey(placed));
    return panel ? { ...panel, index, cell: placed.cell } : [];
  });
}

/** The commonest first. */
export function byClass(spots: Spot[]): [ClassLabel | null, Spot[]][] {
  return [...Map.groupBy(spots, ({ label }) => label)].sort(([, a], [, b]) => b.length - a.length);
}

export const middleOf = ({ cell: [x, y] }: Spot): Point => [x + 0.5, y + 0.5];

export const spotAt = (spots: Spot[], [x, y]: Point): Spot | undefined =>
  spots.find(({ cell }) => cell[0] === Math.floor(x) && cell[1] === Math.floor(y));

export const spotsWithin = (spots: Spot[], outline: Point[]): Spot[] =>
  spots.filter((spot) => polygonContains(outline, middleOf(spot)));

/** Those that touch any of `around`, and those themselves. */
export function spotsBeside(spots: Spot[], around: Spot[]): Spot[] {
  const near = [-1, 0, 1];
  const cells = new Set(
    around.flatMap(({ cell: [x, y] }) => near.flatMap((dx) => near.map((dy) => `${x + dx},${y + dy}`))),
  );
  return spots.filter(({ cell }) => cells.has(String(cell)));
}

export const spotNearest = (spots: Spot[], point: Point): Spot | undefined =>
  least(spots, (spot) => distance(middleOf(spot), point));

/** The next one in a direction, across any gap. */
export const spotTowards = (spots: Spot[], from: Spot, [dx, dy]: Point): Spot | undefined =>
  least(spots, ({ cell }) => {
    const [x, y] = [cell[0] - from.cell[0], cell[1] - from.cell[1]];
    const ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + SIDEWAYS * Math.abs(x * dy - y * dx) : Infinity;
  });
