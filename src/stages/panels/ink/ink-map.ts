/** A small copy of the figure that answers, in constant time, what lies along any stretch of a row or a column. */
import type { Box } from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';

export const LONGEST_SIDE = 640;
/** Differences in a colour channel, out of 255. */
const INK_CONTRAST = 14;
const EDGE_CONTRAST = 24;
const SEAM_CONTRAST = 10;
const DARKEST_PAPER = 205;
const LIGHTEST_BLACK = 40;
/** The share of a black plate that is bare. */
const LEAST_BLACK = 0.4;
/** A seam has ink this far away on both sides, which tells it from an axis or a rule. */
const SEAM_REACH = 4;

/** 0 for columns, which lie at an x; 1 for rows, which lie at a y. Also the index of that coordinate in a box. */
export type Axis = 0 | 1;
export const AXES: Axis[] = [0, 1];

/** `ink` differs from the paper, a `crossing` is an edge met along the line, and a `seam` is one that runs with it. */
type Mark = 'ink' | 'crossing' | 'seam';
/** The three counts share one number, ten bits each, which is enough for `LONGEST_SIDE`. */
const SHIFTS: Record<Mark, number> = { ink: 0, crossing: 10, seam: 20 };
const COUNT_MASK = 1023;

/** Each mark's count on every line across a box, indexed from the box's first line. */
export type Profile = Record<Mark, number[]>;

export type Ground = 'paper' | 'black';

export class InkMap {
  readonly bounds: Box;
  /** 1 or 0 for each pixel, row by row. */
  readonly ink: Uint8Array;
  /** Running counts down each column and along each row, both stored row by row. */
  private readonly sums: Int32Array[];
  private readonly stride: number;

  /** `small` is at most `LONGEST_SIDE` long. */
  constructor(small: Pixels, ground: Ground) {
    this.bounds = [0, 0, small.width, small.height];
    this.stride = small.width + 1;
    this.ink = ground === 'paper' ? inkOnPaper(small) : inkOnBlack(small);
    this.sums = sumLines(small, this.ink);
  }

  /** How many pixels of the line at `at` bear the mark within `box`. */
  count(mark: Mark, axis: Axis, at: number, box: Box): number {
    return (this.counts(axis, at, box) >> SHIFTS[mark]) & COUNT_MASK;
  }

  profile(axis: Axis, box: Box): Profile {
    const profile: Profile = { ink: [], crossing: [], seam: [] };
    for (let at = box[axis]; at < box[axis + 2]; at++) {
      const counts = this.counts(axis, at, box);
      profile.ink.push(counts & COUNT_MASK);
      profile.crossing.push((counts >> SHIFTS.crossing) & COUNT_MASK);
      profile.seam.push(counts >> SHIFTS.seam);
    }
    return profile;
  }

  private counts(axis: Axis, at: number, box: Box): number {
    const { stride } = this;
    const sums = this.sums[axis];
    return axis === 0
      ? sums[box[3] * stride + at] - sums[box[1] * stride + at]
      : sums[at * stride + box[2]] - sums[at * stride + box[0]];
  }

  /** The share of all the pixels in `box` that bear the mark. */
  density(mark: Mark, axis: Axis, box: Box): number {
    let total = 0;
    for (let at = box[axis]; at < box[axis + 2]; at++) total += this.count(mark, axis, at, box);
    return total && total / ((box[2] - box[0]) * (box[3] - box[1]));
  }

  /** `box` drawn in to its ink. */
  trim(box: Box): Box {
    const tight: Box = [...box];
    for (const axis of AXES) {
      while (tight[axis] < tight[axis + 2] - 1 && this.count('ink', axis, tight[axis], tight) === 0) tight[axis]++;
      while (tight[axis] < tight[axis + 2] - 1 && this.count('ink', axis, tight[axis + 2] - 1, tight) === 0)
        tight[axis + 2]--;
    }
    return tight;
  }
}

export function isBlackPlate(small: Pixels): boolean {
  const ink = inkOnBlack(small);
  return ink.reduce((sum, inked) => sum + inked, 0) < (1 - LEAST_BLACK) * ink.length;
}

function inkOnPaper({ width, height, data }: Pixels): Uint8Array {
  const darkest = new Uint8Array(width * height);
  const histogram = new Uint32Array(256);
  for (let i = 0, j = 0; i < darkest.length; i++, j += 4) {
    darkest[i] = Math.min(data[j], data[j + 1], data[j + 2]);
    histogram[darkest[i]]++;
  }
  // Scans and tinted plates are not white: a light tone that covers a fifth of the figure, and outweighs white, is paper.
  const tone = histogram.indexOf(Math.max(...histogram.subarray(DARKEST_PAPER)), DARKEST_PAPER);
  const paper = histogram[tone] > darkest.length / 5 ? tone : 255;
  for (let i = 0; i < darkest.length; i++) darkest[i] = darkest[i] < paper - INK_CONTRAST ? 1 : 0;
  return darkest;
}

function inkOnBlack({ width, height, data }: Pixels): Uint8Array {
  const ink = new Uint8Array(width * height);
  for (let i = 0, j = 0; i < ink.length; i++, j += 4) {
    ink[i] = Math.max(data[j], data[j + 1], data[j + 2]) > LIGHTEST_BLACK ? 1 : 0;
  }
  return ink;
}

function sumLines({ width, height, data }: Pixels, ink: Uint8Array): Int32Array[] {
  const stride = width + 1;
  const [down, along] = AXES.map(() => new Int32Array(stride * (height + 1)));
  const colours = new Int32Array(data.buffer);
  const [crossing, seam] = [1 << SHIFTS.crossing, 1 << SHIFTS.seam];
  const rows = SEAM_REACH * width;
  for (let y = 0, p = 0; y < height; y++) {
    const isInnerRow = y >= SEAM_REACH && y < height - SEAM_REACH;
    for (let x = 0, out = y * stride; x < width; x++, p++, out++) {
      const left = x > 0 ? contrast(colours[p], colours[p - 1]) : 0;
      const above = y > 0 ? contrast(colours[p], colours[p - width]) : 0;
      let inColumn = ink[p];
      let inRow = inColumn;
      if (left > SEAM_CONTRAST) {
        if (left > EDGE_CONTRAST) inRow += crossing;
        if (x >= SEAM_REACH && x < width - SEAM_REACH) inColumn += seam * (ink[p - SEAM_REACH] & ink[p + SEAM_REACH]);
      }
      if (above > SEAM_CONTRAST) {
        if (above > EDGE_CONTRAST) inColumn += crossing;
        if (isInnerRow) inRow += seam * (ink[p - rows] & ink[p + rows]);
      }
      down[out + stride] = down[out] + inColumn;
      along[out + 1] = along[out] + inRow;
    }
  }
  return [down, along];
}

function contrast(a: number, b: number): number {
  if (a === b) return 0;
  return Math.max(
    Math.abs((a & 255) - (b & 255)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs(((a >> 16) & 255) - ((b >> 16) & 255)),
  );
}
