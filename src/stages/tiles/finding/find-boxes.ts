/** Finds each separate photograph or blot strip in a figure. */
import { sum } from '../../../core/collections.ts';
import {
  area,
  collide,
  grow,
  intersection,
  iou,
  sharedArea,
  shareInside,
  union,
  type Box,
} from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import { oddsOf, type Tree } from '../../../core/trees.ts';
import type { Crop } from '../../../sources/crop.ts';
import { candidatesIn, type Care } from './candidates.ts';
import forest from './forest.json' with { type: 'json' };
import { tonesOf } from './tones.ts';
import { arePeers, traitsOf } from './traits.ts';

/** A page's width at 300 dpi. A larger figure is looked at in every second or third pixel. */
const WORKING_SIDE = 2400;
/** Leaves room to see what lies beyond a picture's sides. */
const MARGIN = 12;
const MOST_OVERLAP = 0.25;
const MOST_INSET = 0.3;

// Logarithms of odds, added to the forest's.
const LEAST_ODDS = 0.4;
const PLACED_BY_PDF = 2;
const PEER_OF_A_TILE = 2;

/**
 * The rectangles in `region` that may be tiles, with what the forest is told of each. They lie on `pictures`. What meets
 * none of the `likely` boxes gets only a glance.
 */
export function describeCandidates(
  pixels: Pixels,
  region: Box,
  pictures = [region],
  likely = [region],
): { box: Box; traits: number[] }[] {
  const longer = Math.max(pixels.width, pixels.height);
  const step = Math.max(1, Math.round(longer / WORKING_SIDE));
  const tones = tonesOf(pixels, region, step);
  const inCrop = (box: Box) => intersection(box.map((side, i) => side * step + region[i % 2]) as Box, region);
  // What a PDF draws with paths is no photograph. A picture may have been placed in slices.
  const isPictured = (box: Box) => sum(pictures, (picture) => shareInside(box, picture)) > 0.6;
  const careFor = (patch: Box): Care => {
    const box = inCrop(patch);
    const meets = (other: Box) => collide(box, other);
    return pictures.some(meets) ? (likely.some(meets) ? 'full' : 'glance') : 'none';
  };
  return candidatesIn(tones, longer / step, careFor).flatMap((candidate, _, all) => {
    const box = inCrop(candidate.box);
    return isPictured(box) ? { box, traits: traitsOf(tones, candidate, all) } : [];
  });
}

export interface Rated {
  box: Box;
  /** As a logarithm. */
  odds: number;
}

export function rateCandidates({ pixels, pictures }: Pick<Crop, 'pixels' | 'pictures'>, likely?: Box[]): Rated[] {
  if (pictures?.length === 0) return [];
  const whole: Box = [0, 0, pixels.width, pixels.height];
  const region = pictures ? (intersection(grow(union(pictures), MARGIN), whole).map(Math.round) as Box) : whole;
  const isPlaced = (box: Box) => pictures?.some((picture) => iou(picture, box) > 0.85);
  return describeCandidates(pixels, region, pictures ?? undefined, likely).map(({ box, traits }) => ({
    box,
    odds: oddsOf(forest as Tree[], traits) + (isPlaced(box) ? PLACED_BY_PDF : 0),
  }));
}

/** The likeliest that do not overlap. `favour` adds to a box's odds what else is known of its place. */
export function chooseBoxes(rated: Rated[], favour: (box: Box) => number = () => 0): Box[] {
  let kept: Box[] = [];
  for (const { box, odds } of rated
    .map(({ box, odds }) => ({ box, odds: odds + favour(box) }))
    .sort((a, b) => b.odds - a.odds)) {
    if (odds + PEER_OF_A_TILE < LEAST_ODDS) break;
    const overlaps = (other: Box) => sharedArea(box, other) > MOST_OVERLAP * Math.min(area(box), area(other));
    const isLikely = odds >= LEAST_ODDS || kept.some((other) => arePeers(box, other, 0) || arePeers(box, other, 1));
    if (!isLikely) continue;
    const rivals = kept.filter(overlaps);
    // An inset or a lane is part of its picture, even where it is the plainer rectangle.
    const holdsThem = rivals.every((it) => shareInside(it, box) > 0.9) && sum(rivals, area) < MOST_INSET * area(box);
    if (holdsThem) kept = [...kept.filter((it) => !rivals.includes(it)), box];
  }
  return kept;
}

/** In the crop's pixels, in no order, from the pixels alone. */
export const findTileBoxes = (crop: Pick<Crop, 'pixels' | 'pictures'>): Box[] => chooseBoxes(rateCandidates(crop));
