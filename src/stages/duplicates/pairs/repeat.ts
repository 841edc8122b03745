/** A match in the coordinates of the records, with what its pixels say of how the two pictures are related. */
import { area, compose, intersection, invert, mapBox, type Box, type Matrix } from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import type { Fingerprint } from '../fingerprint/fingerprint.ts';
import type { Match } from '../matching/match-pair.ts';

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
  /** The angle between the mean colours of the pictures, in radians. */
  hueChange: number;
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
  const [one, other] = [later, earlier].map(({ print }) => meanColour(print.colours));
  const cosine = one.reduce((sum, value, c) => sum + value * other[c], 0);
  return {
    a: regionIn(earlier, mapBox(toB, region)),
    b: regionIn(later, region),
    matrix: compose(later.print.toRecord, invert(compose(earlier.print.toRecord, toB))),
    score,
    misfit,
    isInverted,
    hueChange: Math.acos(Math.min(1, cosine)),
  };
}

/** The share of its picture that a region takes. */
export const coverOf = ({ box, tile }: Region): number => area(box) / area(tile);

/** Of length 1. */
function meanColour({ data }: Pixels): number[] {
  const sums = [1, 1, 1];
  for (let i = 0; i < data.length; i += 4) for (let c = 0; c < 3; c++) sums[c] += data[i + c] ** 2;
  return sums.map((sum) => Math.sqrt(sum / (sums[0] + sums[1] + sums[2])));
}

/** A second stain takes this share of the colours' variance off the line of the first. Compression takes less. */
const SECOND_STAIN = 0.012;

function stainsOf({ data }: Pixels): number {
  const count = data.length / 4;
  const [means, products] = [[0, 0, 0], Array<number>(9).fill(0)];
  for (let i = 0; i < data.length; i += 4) {
    for (let k = 0; k < 9; k++) products[k] += (data[i + (k % 3)] * data[i + Math.floor(k / 3)]) / count;
    for (let c = 0; c < 3; c++) means[c] += data[i + c] / count;
  }
  const at = (row: number, column: number): number => products[3 * row + column] - means[row] * means[column];
  // The sum of the principal minors over the trace squared is about the second eigenvalue's share.
  const minors = [0, 1, 2].reduce(
    (sum, c) => sum + at(c, c) * at((c + 1) % 3, (c + 1) % 3) - at(c, (c + 1) % 3) ** 2,
    0,
  );
  return minors > SECOND_STAIN * (at(0, 0) + at(1, 1) + at(2, 2)) ** 2 ? 2 : 1;
}
