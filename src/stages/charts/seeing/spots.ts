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
  for (let row = 1; row < rows - 1; row++) {
    for (let column = 1; column < columns - 1; column++) {
      for (let kind = 0, i = row * down + column * channels; kind < SPOTS.length; kind++, i++) {
        const peak = data[i];
        if (peak < FAINTEST || isTopped(i)) continue;
        const at: Point = [(column + 0.5 + offset(i, channels)) * FINE, (row + 0.5 + offset(i, down)) * FINE];
        found[kind].push({ at, score: sigmoid(peak) });
      }
    }
  }
  return Object.fromEntries(SPOTS.map((kind, i) => [kind, found[i].sort((a, b) => b.score - a.score)])) as Spots;
}

/** How far from the middle one of three logits the Gaussian through them peaks. */
export function summit(...logits: [number, number, number]): number {
  const [before, peak, after] = logits.map((logit) => Math.log(sigmoid(logit)));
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
