/** Finds each separate photograph or blot strip in a figure. */
import { area, intersection, type Box } from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import type { Crop } from '../../../sources/crop.ts';
import { candidatesIn } from './candidates.ts';
import { chanceOfTile } from './forest.ts';
import { tonesOf } from './tones.ts';
import { traitsOf } from './traits.ts';

/** A page's width at 300 dpi. A larger figure is looked at in every second or third pixel. */
const WORKING_SIDE = 2600;
const LEAST_CHANCE = 0.6;
const MOST_OVERLAP = 0.25;

/** The rectangles that may be tiles, in the picture's own pixels, with what the forest is told of each. */
export function describeCandidates(pixels: Pixels): { box: Box; traits: number[] }[] {
  const step = Math.max(1, Math.round(Math.max(pixels.width, pixels.height) / WORKING_SIDE));
  const whole: Box = [0, 0, pixels.width, pixels.height];
  const tones = tonesOf(pixels, whole, step);
  return candidatesIn(tones).map((candidate, _, all) => ({
    box: intersection(candidate.box.map((side) => side * step) as Box, whole),
    traits: traitsOf(tones, candidate, all),
  }));
}

/** In the crop's pixels, in no order. */
export function findTileBoxes({ pixels, pictures }: Pick<Crop, 'pixels' | 'pictures'>): Box[] {
  if (pictures?.length === 0) return [];
  const rated = describeCandidates(pixels).map(({ box, traits }) => ({ box, chance: chanceOfTile(traits) }));
  const kept: Box[] = [];
  for (const { box } of rated.filter(({ chance }) => chance >= LEAST_CHANCE).sort((a, b) => b.chance - a.chance)) {
    const overlaps = (other: Box) => area(intersection(box, other)) > MOST_OVERLAP * Math.min(area(box), area(other));
    if (!kept.some(overlaps)) kept.push(box);
  }
  return kept;
}
