/** The ruler's line, and how long it is. */
import { containsPoint, distance, grow, type Point } from '../../core/geometry.ts';
import type { Figure } from '../../record/schema.ts';
import { lengthText, tilesOf, type PlacedTile } from '../../record/tiles-of.ts';
import { createStore } from '../state/store.ts';

/** In the record's coordinates. */
export type Stretch = [Point, Point];

/** Null while the ruler is put away. */
export const ruled = createStore<Stretch | null>(null);

/** A scale holds within its own tile, and for a bar that stands under it. */
export function holds({ tile: { box, scaleBar } }: PlacedTile, ends: Stretch): boolean {
  const slack = 0.02 * distance(...ends);
  return ends.every((end) => [box, scaleBar?.box ?? box].some((part) => containsPoint(grow(part, slack), end)));
}

export function readingOf(figure: Figure, ends: Stretch): string {
  const placed = tilesOf(figure).find((it) => holds(it, ends));
  const scale = placed?.tile.scaleBar?.metresPerUnit;
  if (scale) return lengthText(scale * distance(...ends));
  if (!placed) return 'Keep both ends within one picture';
  return placed.tile.scaleBar ? "This picture's bar has no sure length" : 'This picture has no scale bar';
}

/** Across the middle of the chosen tile, or else of the first that has a scale. */
export function firstStretch(figure: Figure, chosen: string | null): Stretch {
  const tiles = tilesOf(figure);
  const placed =
    tiles.find(({ id }) => id === chosen) ?? tiles.find(({ tile }) => tile.scaleBar?.metresPerUnit) ?? tiles.at(0);
  const [left, top, right, bottom] = placed?.tile.box ?? figure.box;
  return [0.25, 0.75].map((share) => [left + share * (right - left), (top + bottom) / 2]) as Stretch;
}
