/** A small copy of the figure that answers, in constant time, what lies along any stretch of a row or a column. */
import type { Box } from '../core/geometry';
import { resample, type Pixels } from '../core/pixels';

const LONGEST_SIDE = 640;
/** Differences in a colour channel, out of 255. */
const INK_CONTRAST = 14;
const EDGE_CONTRAST = 24;
const SEAM_CONTRAST = 10;
const DARKEST_PAPER = 205;
/** A seam has ink this far away on both sides, which tells it from an axis or a rule. */
const SEAM_REACH = 4;

/** 0 for columns, which lie at an x; 1 for rows, which lie at a y. Also the index of that coordinate in a box. */
export type Axis = 0 | 1;
export const AXES: Axis[] = [0, 1];

/** `ink` differs from the paper, a `crossing` is an edge met along the line, and a `seam` is one that runs with it. */
type Mark = 'ink' | 'crossing' | 'seam';

export class InkMap {
  /** From the figure's pixels to the map's. */
  readonly scale: number;
  readonly bounds: Box;
  /** Running counts along each line. */
  private readonly sums: Record<Mark, Uint16Array>[];

  constructor(figure: Pixels) {
    this.scale = Math.min(1, LONGEST_SIDE / Math.max(figure.width, figure.height));
    const [width, height] = [figure.width, figure.height].map((side) => Math.ceil(side * this.scale));
    const small = resample(figure, [0, 0, figure.width, figure.height], width, height);
    const ink = inkOf(small);
    this.bounds = [0, 0, width, height];
    this.sums = [sumLines(small, ink, 0), sumLines(small, ink, 1)];
  }

  /** How many pixels of the line at `at` bear the mark within `box`. */
  count(mark: Mark, axis: Axis, at: number, box: Box): number {
    const sums = this.sums[axis][mark];
    const line = at * (this.bounds[3 - axis] + 1);
    return sums[line + box[3 - axis]] - sums[line + box[1 - axis]];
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

function inkOf({ width, height, data }: Pixels): Uint8Array {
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

function sumLines({ width, height, data }: Pixels, inked: Uint8Array, axis: Axis): Record<Mark, Uint16Array> {
  const [lines, length, across, along] = axis === 0 ? [width, height, 1, width] : [height, width, width, 1];
  const [ink, crossing, seam] = [0, 1, 2].map(() => new Uint16Array(lines * (length + 1)));
  const reach = SEAM_REACH * across;
  for (let line = 0; line < lines; line++) {
    const inner = line >= SEAM_REACH && line < lines - SEAM_REACH;
    for (let step = 0, p = line * across, out = line * (length + 1); step < length; step++, p += along, out++) {
      const crosses = step > 0 && contrast(data, p, p - along) > EDGE_CONTRAST;
      const parts = inner && inked[p - reach] & inked[p + reach] && contrast(data, p, p - across) > SEAM_CONTRAST;
      ink[out + 1] = ink[out] + inked[p];
      crossing[out + 1] = crossing[out] + (crosses ? 1 : 0);
      seam[out + 1] = seam[out] + (parts ? 1 : 0);
    }
  }
  return { ink, crossing, seam };
}

function contrast(data: Uint8ClampedArray, p: number, q: number): number {
  const i = p * 4;
  const j = q * 4;
  return Math.max(
    Math.abs(data[i] - data[j]),
    Math.abs(data[i + 1] - data[j + 1]),
    Math.abs(data[i + 2] - data[j + 2]),
  );
}
