/** The peaks of the network's heat maps. */
import type { Point } from '../../../core/geometry.ts';
import { sigmoid } from '../../text/locating/heatmap.ts';
import { FINE, type SpotKind, SPOTS } from './channels.ts';
import type { Cells } from './sight.ts';

/** The logit of the faintest peak that anything asks for. */
const FAINTEST = -1.8;

export interface Spot {
  at: Point;
  score: number;
}

export type Spots = Record<SpotKind, Spot[]>;

export function findSpots(cells: Cells): Spots {
  const { columns, rows, channels, data } = cells;
  const down = columns * channels;
  const peaks: number[] = [];
  for (let row = 1; row < rows - 1; row++) addPeaks(peaks, cells, row);
  const found = SPOTS.map((): Spot[] => []);
  const placeOf = (index: number, i: number, step: number) =>
    (Math.floor(index) + 0.5 + summit(data[i - step], data[i], data[i + step])) * FINE;
  for (const i of peaks) {
    const at: Point = [placeOf((i % down) / channels, i, channels), placeOf(i / down, i, down)];
    found[i % channels].push({ at, score: sigmoid(data[i]) });
  }
  return Object.fromEntries(SPOTS.map((kind, i) => [kind, found[i].sort((a, b) => b.score - a.score)])) as Spots;
}

function addPeaks(peaks: number[], { columns, channels, data }: Cells, row: number): void {
  const down = columns * channels;
  for (let start = row * down + channels; start < (row + 1) * down - channels; start += channels) {
    for (let i = start; i < start + SPOTS.length; i++) {
      if (data[i] >= FAINTEST && isPeak(data, i, channels, down)) peaks.push(i);
    }
  }
}

function isPeak(data: Float32Array, i: number, across: number, down: number): boolean {
  for (let middle = i - down; middle <= i + down; middle += down) {
    if (Math.max(data[middle - across], data[middle], data[middle + across]) > data[i]) return false;
  }
  return true;
}

/** How far from the middle one of three logits the Gaussian through them peaks. */
export function summit(first: number, second: number, third: number): number {
  const before = Math.log(sigmoid(first));
  const peak = Math.log(sigmoid(second));
  const after = Math.log(sigmoid(third));
  const bend = before - 2 * peak + after;
  return bend < 0 ? Math.max(-0.5, Math.min(0.5, (before - after) / (2 * bend))) : 0;
}

/** The strongest of any spots that lie within `reach` of each other, in x and in y. */
export function apart<S extends Spot>(spots: readonly S[], [wide, tall]: Point): S[] {
  const kept: S[] = [];
  for (const spot of spots) {
    const isNear = ({ at }: Spot) => Math.abs(at[0] - spot.at[0]) < wide && Math.abs(at[1] - spot.at[1]) < tall;
    if (!kept.some(isNear)) kept.push(spot);
  }
  return kept;
}
