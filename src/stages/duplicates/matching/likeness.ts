/**
 * Measures how alike two aligned regions are. Any two bands share their outline, so what counts is the direction and the
 * scale at which they agree least, and whether faint detail agrees as well as bold detail does.
 */
import { compose, type Box } from '../../../core/geometry.ts';
import { smooth } from '../ripmap.ts';
import { gridOver, markShown, type Grid, type Placing, type Side } from './overlay.ts';

/** Two regions on one grid, in the same tones. */
export interface Layers {
  columns: number;
  rows: number;
  a: Float32Array;
  b: Float32Array;
  /** 1 where both show. */
  shown: Float32Array;
}

const MAX_SAMPLES = 24_000;
const SCALES = 3;
/** The side of the cells within which contrast is evened out, in samples. */
export const CELL = 4;
/** The curvature, squared, that rounding and compression leave in a smooth picture. */
const FLOOR = 0.6;
/** The last trait at the middle scale. Cells and tissues stay under 1, and blots start at 1.5. */
const MAX_ONE_WAYNESS = 1.2;

export function layersOf(a: Side, b: Side, placing: Placing): Layers & { grid: Grid } {
  const grid = gridOver(placing, MAX_SAMPLES);
  const { columns, rows, toA } = grid;
  const buffer = (): Float32Array => new Float32Array(columns * rows);
  const shown = buffer();
  markShown(a, b, grid, placing.toB, shown);
  const sampled = (side: Side, from: Grid['toA']) =>
    smooth(side.ripmap.sample(from, columns, rows, buffer()), columns, rows);
  return { grid, columns, rows, shown, a: sampled(a, toA), b: sampled(b, compose(placing.toB, toA)) };
}

/** For each cell, nine sums: a², b² and ab, of the curvature across, down and aslant. */
export function curvatureByCell({ columns, rows, a, b, shown }: Layers): Float32Array {
  const cellColumns = Math.ceil(columns / CELL);
  const sums = new Float32Array(9 * cellColumns * Math.ceil(rows / CELL));
  for (let row = 1; row < rows - 1; row++) {
    for (let column = 1, i = row * columns + 1; column < columns - 1; column++, i++) {
      const up = i - columns;
      const down = i + columns;
      if (shown[up - 1] + shown[up + 1] + shown[down - 1] + shown[down + 1] < 3.6) continue;
      const at = 9 * (((row / CELL) | 0) * cellColumns + ((column / CELL) | 0));
      const acrossA = a[i - 1] + a[i + 1] - 2 * a[i];
      const acrossB = b[i - 1] + b[i + 1] - 2 * b[i];
      const downA = a[up] + a[down] - 2 * a[i];
      const downB = b[up] + b[down] - 2 * b[i];
      const slantA = 0.5 * (a[up - 1] + a[down + 1] - a[up + 1] - a[down - 1]);
      const slantB = 0.5 * (b[up - 1] + b[down + 1] - b[up + 1] - b[down - 1]);
      sums[at] += acrossA * acrossA;
      sums[at + 1] += acrossB * acrossB;
      sums[at + 2] += acrossA * acrossB;
      sums[at + 3] += downA * downA;
      sums[at + 4] += downB * downB;
      sums[at + 5] += downA * downB;
      sums[at + 6] += slantA * slantA;
      sums[at + 7] += slantB * slantB;
      sums[at + 8] += slantA * slantB;
    }
  }
  return sums;
}

export function halved({ columns, rows, a, b, shown }: Layers): Layers {
  const [width, height] = [columns >> 1, rows >> 1];
  const halve = (v: Float32Array): Float32Array => {
    const out = new Float32Array(width * height);
    for (let y = 0, o = 0; y < height; y++) {
      for (let x = 0, i = 2 * y * columns; x < width; x++, i += 2) {
        out[o++] = 0.25 * (v[i] + v[i + 1] + v[i + columns] + v[i + columns + 1]);
      }
    }
    return out;
  };
  return {
    columns: width,
    rows: height,
    a: smooth(halve(a), width, height),
    b: smooth(halve(b), width, height),
    shown: halve(shown),
  };
}

/** Grows without bound as a correlation nears 1. */
const surprise = (correlation: number): number => -Math.log(1.001 - Math.max(correlation, 0));

function traitsAtScale(layers: Layers): number[] {
  const sums = curvatureByCell(layers);
  const [bold, even] = [new Float64Array(9), new Float64Array(9)];
  let [detailed, squares] = [0, 0];
  for (let at = 0; at < sums.length; at += 9) {
    const energy = (sums[at] + sums[at + 1] + sums[at + 3] + sums[at + 4] + sums[at + 6] + sums[at + 7]) / 6;
    const weight = 1 / (energy + FLOOR * CELL * CELL);
    detailed += energy * weight;
    squares += energy * energy;
    for (let k = 0; k < 9; k++) {
      bold[k] += sums[at + k];
      even[k] += sums[at + k] * weight;
    }
  }
  const correlations = (s: Float64Array) => [0, 3, 6].map((k) => s[k + 2] / Math.sqrt(s[k] * s[k + 1] + 1e-6));
  const energies = [0, 3, 6].map((k) => bold[k] + bold[k + 1] + 1);
  const total = (energies[0] + energies[1] + energies[2]) / 6;
  return [
    surprise(Math.min(...correlations(bold))),
    surprise(Math.max(...correlations(bold))),
    surprise(Math.min(...correlations(even))),
    // The number of cells with detail, the number that carry the bold detail, its strength, and how much it runs one way.
    Math.log(1 + detailed),
    Math.log(1 + (total * total) / (squares + 1)),
    Math.log(1 + total / (1 + detailed)),
    Math.log(Math.max(...energies) / Math.min(...energies)),
  ];
}

/** What the judge is told of the pixels. Their tones must have been matched. */
export function likenessOf(layers: Layers): number[] {
  const traits: number[] = [];
  for (let scale = 0, level = layers; scale < SCALES; scale++) {
    if (scale) level = halved(level);
    traits.push(...traitsAtScale(level));
  }
  return traits;
}

/** Whether the bold detail lies in so few cells that it may be a mark that escaped the mask. */
export const isSpeck = ([, , , , boldCells]: number[]): boolean => boldCells < Math.log(10);

/**
 * By how many standard deviations the weakest agreement exceeds chance, if every cell with bold detail were independent.
 * Those of a row of bands are not, so detail that runs one way gives 0. It takes what `likenessOf` gave.
 */
export function significanceOf(likeness: number[]): number {
  const perScale = likeness.length / SCALES;
  const atScale = (scale: number): number => {
    const [bold, , even, detailed, boldCells] = likeness.slice(scale * perScale);
    return (1 - Math.exp(-Math.min(bold, even))) * Math.exp(Math.min(detailed, boldCells + Math.LN2) / 2);
  };
  return likeness[2 * perScale - 1] > MAX_ONE_WAYNESS ? 0 : Math.max(atScale(0), atScale(1));
}

/** Of the grid's columns and rows, in picture `a`. */
export function boxOn({ toA: [x, , , y, left, top] }: Grid, [x0, y0, x1, y1]: Box): Box {
  return [left + x * (x0 - 0.5), top + y * (y0 - 0.5), left + x * (x1 - 0.5), top + y * (y1 - 0.5)];
}
