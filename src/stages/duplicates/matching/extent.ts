import { centre, type Box } from '../../../core/geometry.ts';
import { boxOn, CELL, curvatureByCell, layersOf } from './likeness.ts';
import { shared, type Placing, type Side } from './overlay.ts';

/** A cell speaks for the match when its detail correlates better than this. */
const AGREEMENT = 0.7;
/** The curvature, squared and summed over a cell, at which the cell has half its say. */
const HALF_SAY = 40;
/** What a cell costs that says nothing, so that the box does not spread over blank paper. */
const RENT = 0.004;

/** Where only a part of two pictures matches: the box, within `around`, over which their detail agrees most. */
export function extentOf(a: Side, b: Side, seed: Placing, around: Box): Box {
  const layers = layersOf(a, b, { toB: seed.toB, region: shared(a, b, { ...seed, region: around }) });
  const sums = curvatureByCell(layers);
  const { grid } = layers;
  const [columns, rows] = [Math.ceil(grid.columns / CELL), Math.ceil(grid.rows / CELL)];
  const cell = (i: number, k: number): number => sums[9 * i + k] + sums[9 * i + k + 3] + sums[9 * i + k + 6];
  let polarity = 0;
  for (let i = 0; i < columns * rows; i++) polarity += cell(i, 2);
  const votes = new Float32Array(columns * rows);
  for (let i = 0; i < votes.length; i++) {
    const say = (cell(i, 0) + cell(i, 1)) / 2;
    const correlation = (Math.sign(polarity) * cell(i, 2)) / Math.sqrt(cell(i, 0) * cell(i, 1) + 1e-6);
    votes[i] = ((correlation - AGREEMENT) * say) / (say + HALF_SAY) - RENT;
  }
  const row = Math.floor((centre(seed.region)[1] - grid.toA[5]) / grid.toA[3] / CELL);
  const [x0, y0, x1, y1] = bestBox(votes, columns, rows, Math.max(0, Math.min(rows - 1, row))).map(
    (side) => side * CELL,
  );
  return boxOn(grid, [x0, y0, Math.min(x1, grid.columns), Math.min(y1, grid.rows)]);
}

/** The box of the greatest sum among those that hold row `through`, by Kadane's method. */
function bestBox(votes: Float32Array, columns: number, rows: number, through: number): Box {
  const above = new Float32Array(columns * (rows + 1));
  for (let i = 0; i < votes.length; i++) above[i + columns] = above[i] + votes[i];
  let [best, most]: [Box, number] = [[0, 0, 0, 0], 0];
  for (let top = 0; top <= through; top++) {
    for (let bottom = through + 1; bottom <= rows; bottom++) {
      for (let x = 0, left = 0, sum = 0; x < columns; x++) {
        sum += above[bottom * columns + x] - above[top * columns + x];
        if (sum > most) [best, most] = [[left, top, x + 1, bottom], sum];
        if (sum >= 0) continue;
        left = x + 1;
        sum = 0;
      }
    }
  }
  return best;
}
