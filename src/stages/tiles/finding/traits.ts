/** What the forest is told of a candidate: its shape, its sides, its seams and its inside. */
import { area, height, width, type Box } from '../../../core/geometry.ts';
import type { Grey } from '../../../core/pixels.ts';
import { crispness, type Candidate, type Seam } from './candidates.ts';
import { AXES, inkIn, lineAt, type Axis } from './tones.ts';

const WHITE = 246;
const ROWS = 16;
/** Tones this close are one colour, but for the noise of JPEG. */
const ALIKE = 10;

const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;
const ascending = (values: number[]) => values.toSorted((a, b) => a - b);
const whiteness = (line: number[]) => 1 - inkIn(line, WHITE);

function evenness(line: number[]): number {
  const middle = Uint8Array.from(line).sort()[line.length >> 1];
  return inkIn(line, middle + ALIKE + 1) - inkIn(line, middle - ALIKE);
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
    ...AXES.map((axis) => all.filter((other) => arePeers(box, other.box, axis)).length),
  ];
}

/** Whether the two are alike in size and stand in one row or column. */
export function arePeers(a: Box, b: Box, axis: Axis): boolean {
  const isLevel = Math.abs(a[axis] - b[axis]) <= 3 && Math.abs(a[axis + 2] - b[axis + 2]) <= 3;
  const isApart = a[1 - axis] >= b[3 - axis] - 2 || b[1 - axis] >= a[3 - axis] - 2;
  return isLevel && isApart && Math.abs(Math.log(area(a) / area(b))) < 0.3;
}

function sideTraits(tones: Grey, box: Box, side: number): number[] {
  const [edge, inwards] = side < 2 ? [box[side], 1] : [box[side] - 1, -1];
  // The side's own outermost line is the seventh.
  const lines = Array.from({ length: 13 }, (_, i) => lineAt(tones, box, (side % 2) as Axis, edge + (i - 6) * inwards));
  const means = lines.map(mean);
  return [
    Math.max(...[5, 6, 7].map((at) => crispness(lines, at))),
    Math.max(...lines.slice(2, 6).map(whiteness)),
    Math.max(...means.slice(3, 6)) - Math.min(...means.slice(6, 8)),
    means[11] - Math.min(...means.slice(5, 9)),
    Math.max(evenness(lines[6]), evenness(lines[7])),
  ];
}

function seamTraits(tones: Grey, box: Box, seam: Seam | undefined): number[] {
  if (!seam) return [0, 0, 0, 0, 0, 0, 0];
  const { axis, place, strength } = seam;
  const lines = [-6, -1, 0, 1, 6].map((offset) => lineAt(tones, box, axis, place + offset));
  const [before, , on, , after] = lines.map(mean);
  const nearer = Math.min(place - box[axis], box[axis + 2] - place);
  const whitest = Math.max(...lines.slice(1, 4).map(whiteness));
  return [
    strength,
    axis,
    nearer,
    whitest,
    evenness(lines[2]),
    on - Math.max(before, after),
    on - Math.min(before, after),
  ];
}

/** A photograph has many tones that shade into each other. A drawing has few, with sharp steps between them. */
function insideTraits(tones: Grey, box: Box): number[] {
  const margin = Math.min(4, Math.floor(Math.min(width(box), height(box)) / 4));
  const inner: Box = [box[0] + margin, box[1] + margin, box[2] - margin, box[3] - margin];
  const counts = new Float64Array(256);
  const steps = AXES.map((axis) => {
    const sizes = [0, 0, 0, 0, 0];
    for (let row = 0; row < ROWS; row++) {
      const place = inner[axis] + Math.floor((row * (inner[axis + 2] - inner[axis] - 1)) / ROWS);
      const [line, next] = [lineAt(tones, inner, axis, place), lineAt(tones, inner, axis, place + 1)];
      for (let i = 0; i < line.length; i++) {
        const [step, share] = [Math.abs(line[i] - next[i]), 1 / (line.length * ROWS)];
        sizes[step < 1 ? 0 : step < 4 ? 1 : step < 16 ? 2 : step < 60 ? 3 : 4] += share;
        counts[line[i]] += share / 2;
      }
    }
    return sizes;
  });
  const between = (from: number, to: number) => counts.subarray(Math.max(0, from), to).reduce((a, b) => a + b, 0);
  const mode = counts.indexOf(Math.max(...counts));
  const entropy = -counts.reduce((total, share) => total + (share && share * Math.log2(share)), 0);
  let below = 0;
  const cumulative = counts.map((share) => (below += share));
  const quantiles = [0.03, 0.25, 0.5, 0.75, 0.97].map((share) => cumulative.findIndex((sum) => sum >= share));
  const [across, down] = steps;
  return [
    ...across.flatMap((share, size) => ascending([share, down[size]])),
    (across[4] + down[4]) / (across[2] + down[2] + across[3] + down[3] + 0.001),
    ...quantiles,
    quantiles[4] - quantiles[0],
    entropy,
    between(mode - 2, mode + 3),
    between(WHITE, 256),
    between(254, 256),
  ];
}
