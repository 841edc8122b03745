/** A small copy of the figure that answers, in constant time, what lies along any stretch of a row or a column. */
import { gapOf, leastChannel, mostChannel, WHITE } from '../../../core/colours.ts';
import type { Box } from '../../../core/geometry.ts';
import { coloursOf, type Pixels } from '../../../core/pixels.ts';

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
    const length = Math.max(0, box[axis + 2] - box[axis]);
    const ink = new Array<number>(length);
    const crossing = new Array<number>(length);
    const seam = new Array<number>(length);
    const sums = this.sums[axis];
    const across = axis ? this.stride : 1;
    const along = axis ? 1 : this.stride;
    // The sums at the two ends of the first line.
    const start = (box[axis] * across + box[1 - axis] * along) | 0;
    const end = (box[axis] * across + box[3 - axis] * along) | 0;
    for (let i = 0; i < length; i++) {
      const counts = sums[end + i * across] - sums[start + i * across];
      ink[i] = counts & COUNT_MASK;
      crossing[i] = (counts >> SHIFTS.crossing) & COUNT_MASK;
      seam[i] = counts >> SHIFTS.seam;
    }
    return { ink, crossing, seam };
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

  private isBare(axis: Axis, at: number, box: Box): boolean {
    return (this.counts(axis, at, box) & COUNT_MASK) === 0;
  }

  /** `box` drawn in to its ink. */
  trim(box: Box): Box {
    const tight: Box = [box[0], box[1], box[2], box[3]];
    for (const axis of AXES) {
      while (tight[axis] < tight[axis + 2] - 1 && this.isBare(axis, tight[axis], tight)) tight[axis]++;
      while (tight[axis] < tight[axis + 2] - 1 && this.isBare(axis, tight[axis + 2] - 1, tight)) tight[axis + 2]--;
    }
    return tight;
  }
}

export function isBlackPlate(small: Pixels): boolean {
  const ink = inkOnBlack(small);
  let inked = 0;
  for (let i = 0; i < ink.length; i++) inked += ink[i];
  return inked < (1 - LEAST_BLACK) * ink.length;
}

function inkOnPaper(small: Pixels): Uint8Array {
  const colours = coloursOf(small);
  const darkest = new Uint8Array(colours.length).fill(255);
  const histogram = new Uint32Array(256);
  let whites = 0;
  for (let i = 0; i < darkest.length; i++) {
    if (colours[i] === WHITE) whites++;
    else histogram[(darkest[i] = leastChannel(colours[i]))]++;
  }
  histogram[255] += whites;
  // Scans and tinted plates are not white: a light tone that covers a fifth of the figure, and outweighs white, is paper.
  const tone = histogram.indexOf(Math.max(...histogram.subarray(DARKEST_PAPER)), DARKEST_PAPER);
  const paper = histogram[tone] > darkest.length / 5 ? tone : 255;
  for (let i = 0; i < darkest.length; i++) darkest[i] = darkest[i] < paper - INK_CONTRAST ? 1 : 0;
  return darkest;
}

function inkOnBlack(small: Pixels): Uint8Array {
  const colours = coloursOf(small);
  const ink = new Uint8Array(colours.length);
  for (let i = 0; i < ink.length; i++) ink[i] = mostChannel(colours[i]) > LIGHTEST_BLACK ? 1 : 0;
  return ink;
}

function sumLines(small: Pixels, ink: Uint8Array): Int32Array[] {
  const sums = AXES.map(() => new Int32Array((small.width + 1) * (small.height + 1)));
  const colours = coloursOf(small);
  for (let y = 0; y < small.height; y++) sumRow(colours, ink, small.width, y, sums[0], sums[1]);
  return sums;
}

function sumRow(colours: Int32Array, ink: Uint8Array, width: number, y: number, down: Int32Array, along: Int32Array) {
  const crossing = 1 << SHIFTS.crossing;
  const seam = 1 << SHIFTS.seam;
  const rows = SEAM_REACH * width;
  const isInnerRow = y >= SEAM_REACH && (y + SEAM_REACH) * width < ink.length;
  const up = y > 0 ? width : 0;
  for (let x = 0, p = y * width, out = p + y, inRow = 0, before = colours[p]; x < width; x++, p++, out++) {
    const left = gapOf(colours[p], before);
    const above = gapOf(colours[p], colours[p - up]);
    before = colours[p];
    let inColumn = ink[p];
    inRow += inColumn;
    if (left > SEAM_CONTRAST) {
      if (left > EDGE_CONTRAST) inRow += crossing;
      if (x >= SEAM_REACH && x < width - SEAM_REACH) inColumn += seam * (ink[p - SEAM_REACH] & ink[p + SEAM_REACH]);
    }
    if (above > SEAM_CONTRAST) {
      if (above > EDGE_CONTRAST) inColumn += crossing;
      if (isInnerRow) inRow += seam * (ink[p - rows] & ink[p + rows]);
    }
    down[out + width + 1] = down[out] + inColumn;
    along[out + 1] = inRow;
  }
}
