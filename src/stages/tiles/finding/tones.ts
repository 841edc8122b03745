/** A picture as one plane of tones, and samples along its rows and columns. */
import { blueOf, greenOf, leastChannel, redOf, WHITE } from '../../../core/colours.ts';
import type { Box } from '../../../core/geometry.ts';
import { coloursOf, type Grey, type Pixels } from '../../../core/pixels.ts';

/** 0 for a column, which lies at some x, and 1 for a row. A box's extent across it is `box[axis]` to `box[axis + 2]`. */
export type Axis = 0 | 1;
export const AXES: Axis[] = [0, 1];

/** Enough to tell a share to within a few hundredths, whatever the line's length. */
const SAMPLES = 48;

/**
 * Darker than brightness for a pure colour, so that yellow is not taken for paper. Takes every `step`th pixel of
 * `region`, and adds a white column and row, which stand for all that lies beyond it.
 */
export function tonesOf(pixels: Pixels, [x0, y0, x1, y1]: Box, step = 1): Grey {
  const [width, height] = [Math.ceil((x1 - x0) / step) + 1, Math.ceil((y1 - y0) / step) + 1];
  const [colours, data] = [coloursOf(pixels), new Uint8Array(width * height).fill(255)];
  for (let y = 0; y < height - 1; y++) {
    toneRow(colours, (y0 + y * step) * pixels.width + x0, step, data, y * width, width - 1);
  }
  return { width, height, data };
}

function toneRow(colours: Int32Array, from: number, step: number, tones: Uint8Array, to: number, count: number): void {
  for (const end = to + count; to < end; to++, from += step) {
    const colour = colours[from];
    if (colour !== WHITE) tones[to] = (redOf(colour) + greenOf(colour) + blueOf(colour) + leastChannel(colour)) >> 2;
  }
}

/** By a line's length. */
const PLACES: number[][] = [];

function placesAlong(length: number): number[] {
  const count = Math.min(SAMPLES, length);
  return Array.from({ length: count }, (_, i) => ((i + 0.5) * (length / count)) | 0);
}

/** Columns or rows that run from one side of a box to the other, each seen at the same evenly spread samples. */
export class Lines {
  readonly samples: number;
  private readonly data: Uint8Array;
  private readonly places: number[];
  /** In `data`, from pixel to pixel of a line, and from line to line. */
  private readonly along: number;
  private readonly across: number;
  private readonly origin: number;
  private readonly white: number;

  constructor({ width, height, data }: Grey, box: Box, axis: Axis) {
    const length = box[3 - axis] - box[1 - axis];
    this.data = data;
    this.places = PLACES[length] ??= placesAlong(length);
    this.samples = this.places.length;
    this.along = axis ? 1 : width;
    this.across = axis ? width : 1;
    this.origin = this.along * box[1 - axis];
    this.white = (axis ? height : width) - 1;
  }

  private startOf(place: number): number {
    return this.origin + this.across * (place < 0 ? this.white : Math.min(place, this.white));
  }

  private offsetOf(sample: number): number {
    return this.along * this.places[sample];
  }

  tone(place: number, sample: number): number {
    return this.data[this.startOf(place) + this.offsetOf(sample)];
  }

  mean(place: number): number {
    const start = this.startOf(place);
    let total = 0;
    for (let i = 0; i < this.samples; i++) total += this.data[start + this.offsetOf(i)];
    return total / this.samples;
  }

  // Each of these is a share of the line at `place`. Counting stops once it is sure to be over `most` or under `least`.

  ink(place: number, paper: number, most = 1): number {
    const start = this.startOf(place);
    const limit = Math.ceil(most * this.samples);
    let count = 0;
    for (let i = 0; i < this.samples && count <= limit; i++) if (this.data[start + this.offsetOf(i)] < paper) count++;
    return count / this.samples;
  }

  /** Where the tone steps much more sharply than just before the line or just after it. */
  crispness(place: number, least = 0): number {
    const data = this.data;
    const a = this.startOf(place - 3);
    const b = this.startOf(place - 1);
    const c = this.startOf(place + 1);
    const d = this.startOf(place + 3);
    const limit = Math.floor(least * this.samples);
    let count = this.samples;
    for (let i = 0; i < this.samples && count >= limit; i++) {
      const at = this.offsetOf(i);
      const step = Math.abs(data[c + at] - data[b + at]) - 3;
      if (
        step <= 0 ||
        step <= 3 * Math.min(Math.abs(data[b + at] - data[a + at]), Math.abs(data[d + at] - data[c + at]))
      )
        count--;
    }
    return count / this.samples;
  }

  /** Where it is a little paler than both its sides, as a gutter thinner than a pixel is. */
  paleness(place: number, least = 0): number {
    const data = this.data;
    const before = this.startOf(place - 2);
    const on = this.startOf(place);
    const after = this.startOf(place + 2);
    const limit = Math.floor(least * this.samples);
    let count = this.samples;
    for (let i = 0; i < this.samples && count >= limit; i++) {
      const at = this.offsetOf(i);
      const tone = data[on + at] - 2;
      if (tone <= data[before + at] || tone <= data[after + at]) count--;
    }
    return count / this.samples;
  }
}

export function withSpan(box: Box, axis: Axis, from: number, to: number): Box {
  return axis ? [box[0], from, box[2], to] : [from, box[1], to, box[3]];
}
