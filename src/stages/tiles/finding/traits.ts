/** What the forest is told of a candidate: its shape, its sides, its seams and its inside. */
import { area, height, width, type Box } from '../../../core/geometry.ts';
import type { Grey } from '../../../core/pixels.ts';
import type { Candidate, Seam } from './candidates.ts';
import { AXES, Lines, type Axis } from './tones.ts';

const WHITE = 246;
const ROWS = 16;
const QUANTILES = [0.03, 0.25, 0.5, 0.75, 0.97];
/** Tones this close are one colour, but for the noise of JPEG. */
const ALIKE = 10;

/** The share of the samples that have each tone. Used again and again, since a typed array is dear to make. */
const shares = new Float64Array(256);
const counts = new Uint8Array(256);

const ascending = (values: number[]) => values.sort((a, b) => a - b);
const whiteness = (lines: Lines, place: number) => 1 - lines.ink(place, WHITE);

/** The share of a line that is alike to its median. */
function evenness(lines: Lines, place: number): number {
  counts.fill(0);
  for (let i = 0; i < lines.samples; i++) counts[lines.tone(place, i)]++;
  let middle = 255;
  for (let above = counts[middle]; above < lines.samples / 2; above += counts[middle]) middle--;
  return lines.ink(place, middle + ALIKE + 1) - lines.ink(place, middle - ALIKE);
}

export function traitsOf(tones: Grey, { box, seams }: Candidate, all: Candidate[]): number[] {
  const sides = [0, 1, 2, 3].map((side) => sideTraits(tones, box, side));
  return [
    Math.min(width(box), height(box)),
    Math.max(width(box), height(box)),
    width(box) / height(box),
    // Sorted, since what holds of one side holds of any.
    ...sides[0].flatMap((_, trait) => ascending(sides.map((side) => side[trait]))),
    ...seamTraits(tones, box, seams.toSorted((a, b) => b.strength - a.strength)[0]),
    ...insideTraits(tones, box),
    ...AXES.map((axis) => countPeers(box, all, axis)),
  ];
}

function countPeers(box: Box, all: Candidate[], axis: Axis): number {
  let count = 0;
  for (let i = 0; i < all.length; i++) if (arePeers(box, all[i].box, axis)) count++;
  return count;
}

/** Whether the two are alike in size and stand in one row or column. */
export function arePeers(a: Box, b: Box, axis: Axis): boolean {
  const isLevel = Math.abs(a[axis] - b[axis]) <= 3 && Math.abs(a[axis + 2] - b[axis + 2]) <= 3;
  if (!isLevel) return false;
  const isApart = a[1 - axis] >= b[3 - axis] - 2 || b[1 - axis] >= a[3 - axis] - 2;
  return isApart && Math.abs(Math.log(area(a) / area(b))) < 0.3;
}

function sideTraits(tones: Grey, box: Box, side: number): number[] {
  const lines = new Lines(tones, box, (side % 2) as Axis);
  // Depths count inwards from the side's own outermost line.
  const placeAt = (depth: number) => (side < 2 ? box[side] + depth : box[side] - 1 - depth);
  const mean = (depth: number) => lines.mean(placeAt(depth));
  const most = (depths: number[], measure: (place: number) => number) =>
    Math.max(...depths.map((depth) => measure(placeAt(depth))));
  const [before, darkest] = [mean(-1), Math.min(mean(0), mean(1))];
  return [
    most([-1, 0, 1], (place) => lines.crispness(place)),
    most([-4, -3, -2, -1], (place) => whiteness(lines, place)),
    Math.max(mean(-3), mean(-2), before) - darkest,
    mean(5) - Math.min(before, darkest, mean(2)),
    most([0, 1], (place) => evenness(lines, place)),
  ];
}

function seamTraits(tones: Grey, box: Box, seam: Seam | undefined): number[] {
  if (!seam) return [0, 0, 0, 0, 0, 0, 0];
  const { axis, place, strength } = seam;
  const lines = new Lines(tones, box, axis);
  const [before, on, after] = [-6, 0, 6].map((offset) => lines.mean(place + offset));
  const nearer = Math.min(place - box[axis], box[axis + 2] - place);
  const whitest = Math.max(...[-1, 0, 1].map((offset) => whiteness(lines, place + offset)));
  return [
    strength,
    axis,
    nearer,
    whitest,
    evenness(lines, place),
    on - Math.max(before, after),
    on - Math.min(before, after),
  ];
}

/** A photograph has many tones that shade into each other. A drawing has few, with sharp steps between them. */
function insideTraits(tones: Grey, box: Box): number[] {
  const margin = Math.min(4, Math.floor(Math.min(width(box), height(box)) / 4));
  const inner: Box = [box[0] + margin, box[1] + margin, box[2] - margin, box[3] - margin];
  shares.fill(0);
  const [across, down] = AXES.map((axis) => sampleInside(tones, inner, axis));
  const quantiles: number[] = [];
  let mode = 0;
  let entropy = 0;
  for (let tone = 0, below = 0; tone < shares.length; tone++) {
    if (shares[tone] === 0) continue;
    if (shares[tone] > shares[mode]) mode = tone;
    entropy -= shares[tone] * Math.log2(shares[tone]);
    below += shares[tone];
    while (quantiles.length < QUANTILES.length && below >= QUANTILES[quantiles.length]) quantiles.push(tone);
  }
  return [
    ...across.flatMap((share, size) => [Math.min(share, down[size]), Math.max(share, down[size])]),
    (across[4] + down[4]) / (across[2] + down[2] + across[3] + down[3] + 0.001),
    ...quantiles,
    quantiles[4] - quantiles[0],
    entropy,
    between(Math.max(0, mode - 2), Math.min(256, mode + 3)),
    between(WHITE, 256),
    between(254, 256),
  ];
}

/** Adds to `shares`, and gives the shares of the steps between neighbouring lines, by their size. */
function sampleInside(tones: Grey, box: Box, axis: Axis): number[] {
  const lines = new Lines(tones, box, axis);
  const share = 1 / (lines.samples * ROWS);
  const sizes = [0, 0, 0, 0, 0];
  for (let row = 0; row < ROWS; row++) {
    const place = box[axis] + Math.floor((row * (box[axis + 2] - box[axis] - 1)) / ROWS);
    for (let i = 0; i < lines.samples; i++) {
      const tone = lines.tone(place, i);
      const step = Math.abs(tone - lines.tone(place + 1, i));
      sizes[step < 1 ? 0 : step < 4 ? 1 : step < 16 ? 2 : step < 60 ? 3 : 4]++;
      shares[tone] += share / 2;
    }
  }
  return sizes.map((count) => count * share);
}

function between(from: number, to: number): number {
  let total = 0;
  for (let tone = from; tone < to; tone++) total += shares[tone];
  return total;
}
