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
  const found = SPOTS.map((): Spot[] => []);
  const down = columns * channels;
  const around = [-down - channels, -down, -down + channels, -channels].flatMap((step) => [step, -step]);
  const isTopped = (i: number) => around.some((step) => data[i + step] > data[i]);
  const offset = (i: number, step: number) => summit(data[i - step], data[i], data[i + step]);
  const spotAt = (i: number, column: number, row: number): Spot => ({
    at: [(column + 0.5 + offset(i, channels)) * FINE, (row + 0.5 + offset(i, down)) * FINE],
    score: sigmoid(data[i]),
  });
  for (let row = 1; row < rows - 1; row++) {
    for (let column = 1; column < columns - 1; column++) {
      const start = row * down + column * channels;
      for (let i = start, end = start + SPOTS.length; i < end; i++) {
        if (data[i] >= FAINTEST && !isTopped(i)) found[i - start].push(spotAt(i, column, row));
      }
    }
  }
  return Object.fromEntries(SPOTS.map((kind, i) => [kind, found[i].sort((a, b) => b.score - a.score)])) as Spots;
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
