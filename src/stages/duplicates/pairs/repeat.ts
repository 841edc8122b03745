/** A match in the coordinates of the records, with what its pixels say of how the two pictures are related. */
import { area, compose, intersection, invert, mapBox, type Box, type Matrix } from '../../../core/geometry.ts';
import type { Fingerprint } from '../fingerprint/fingerprint.ts';
import type { Match } from '../matching/match-pair.ts';
import { colourChange, stainsOf } from './colours.ts';

/** A fingerprint that knows where its tile lies. */
export interface Located extends Fingerprint {
  page: number;
  /** From the pixels of `grey` to the record's coordinates. */
  toRecord: Matrix;
}

export interface Region {
  paper: string;
  page: number;
  box: Box;
  /** The whole picture. */
  tile: Box;
  /** How many independent colours the picture has: 1 for grey or a single stain. */
  stains: number;
}

export interface Repeat {
  a: Region;
  b: Region;
  matrix: Matrix;
  score: number;
  /** The share of the variance in which the regions differ, once their tones are matched. */
  misfit: number;
  isInverted: boolean;
  /** From 0 to 1. */
  colourChange: number;
}

interface Sighting {
  paper: string;
  print: Located;
}

/** The match was found from `later`. The repeat leads from the earlier picture, as a reader would. */
export function repeatOf(
  later: Sighting,
  earlier: Sighting,
  { region, toB, score, misfit, isInverted }: Match,
): Repeat {
  const regionIn = ({ paper, print }: Sighting, box: Box): Region => {
    const { page, toRecord, grey, colours } = print;
    const whole: Box = [0, 0, grey.width, grey.height];
    const [own, tile] = [intersection(box, whole), whole].map((it) => mapBox(toRecord, it));
    return { paper, page, box: own, tile, stains: stainsOf(colours) };
  };
  return {
    a: regionIn(earlier, mapBox(toB, region)),
    b: regionIn(later, region),
    matrix: compose(later.print.toRecord, invert(compose(earlier.print.toRecord, toB))),
    score,
    misfit,
    isInverted,
    colourChange: colourChange(later.print, earlier.print, toB),
  };
}

/** The share of its picture that a region takes. */
export const coverOf = ({ box, tile }: Region): number => area(box) / area(tile);
