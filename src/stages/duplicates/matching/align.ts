/** Aligns two pictures on their pixels, by the inverse compositional form of Lucas and Kanade's method. */
import { compose, invert, type Matrix } from '../../../core/geometry.ts';
import { LeastSquares } from './least-squares.ts';
import { gridOver, markShown, shared, type Placing, type Side } from './overlay.ts';

export interface Alignment extends Placing {
  /** The share of the region's variance that the other picture does not account for. */
  misfit: number;
  /** Whether what is light in one is dark in the other. */
  isInverted: boolean;
}

export const MAX_SAMPLES = 3000;
const MIN_GRID_SIDE = 6;
const MIN_SHOWN = 40;
const ROUNDS = 6;
/** In steps of the grid. */
const SETTLED = 0.04;

const buffer = (): Float32Array => new Float32Array(MAX_SAMPLES + 1);
const [first, second, shown] = [buffer(), buffer(), buffer()];
const places = new Int32Array(MAX_SAMPLES + 1);
/** A constant, the tone and its square, and the change of tone by each of the six parts of an affine map. */
const COLUMNS = Array.from({ length: 9 }, buffer);
COLUMNS[0].fill(1);

/** Gives up, at the cost of one round, when the misfit is above `worst`. */
export function align(
  a: Side,
  b: Side,
  start: Placing,
  samples: number,
  aspect: number,
  worst: number,
): Alignment | undefined {
  const region = shared(a, b, start);
  let { toB } = start;
  const grid = gridOver({ region, toB }, samples, aspect);
  const { columns, rows, toA } = grid;
  if (!(Math.min(columns, rows) >= MIN_GRID_SIDE) || markShown(a, b, grid, toB, shown) < MIN_SHOWN) return undefined;
  a.ripmap.sample(toA, columns, rows, first);
  const { count, fitter } = regressors(columns, rows);
  // From the grid's own coordinates, which run from -1 to 1, to picture a.
  const [halfX, halfY] = [(columns - 1) / 2, (rows - 1) / 2];
  const centred = compose(toA, [halfX, 0, 0, halfY, halfX, halfY]);
  for (let round = 1; ; round++) {
    b.ripmap.sample(compose(toB, toA), columns, rows, second);
    for (let k = 0; k < count; k++) second[k] = second[places[k]];
    const { weights: w, misfit } = fitter.fit(second);
    if (!(misfit < worst + (0.3 * (1 - worst)) / round)) return undefined;
    const [x, y] = [1 / (w[1] * halfX), 1 / (w[1] * halfY)];
    const change: Matrix = [1 + w[4] * x, w[7] * y, w[5] * x, 1 + w[8] * y, w[3] * x, w[6] * y];
    const moved = Math.hypot(...w.subarray(3)) / Math.abs(w[1]);
    if (!(moved < 4)) return undefined;
    toB = compose(toB, compose(centred, compose(invert(change), invert(centred))));
    if (moved < SETTLED || round === ROUNDS)
      return misfit < worst ? { region, toB, misfit, isInverted: w[1] < 0 } : undefined;
  }
}

function regressors(columns: number, rows: number): { count: number; fitter: LeastSquares } {
  const [, tone, square, gx, gxu, gxv, gy, gyu, gyv] = COLUMNS;
  let count = 0;
  let [weighted, steepness] = [0, 1e-3];
  for (let row = 0, i = 0; row < rows; row++) {
    const up = row > 0 ? columns : 0;
    const down = row < rows - 1 ? columns : 0;
    const v = (2 * row) / (rows - 1) - 1;
    for (let column = 0; column < columns; column++, i++) {
      if (!shown[i]) continue;
      const u = (2 * column) / (columns - 1) - 1;
      const dx = 0.55 * (first[column < columns - 1 ? i + 1 : i] - first[column > 0 ? i - 1 : i]);
      const dy = 0.55 * (first[i + down] - first[i - up]);
      gx[count] = dx;
      gxu[count] = dx * u;
      gxv[count] = dx * v;
      gy[count] = dy;
      gyu[count] = dy * u;
      gyv[count] = dy * v;
      weighted += (dx * dx + dy * dy) * first[i];
      steepness += dx * dx + dy * dy;
      places[count++] = i;
    }
  }
  // Tones are counted from where the edges are, so that the weight of `tone` is the gain that holds there.
  const middle = weighted / steepness;
  for (let k = 0; k < count; k++) {
    tone[k] = first[places[k]] - middle;
    square[k] = (tone[k] * tone[k]) / 256;
  }
  const damping = [0, 0, 0.02 * steepness, ...Array<number>(6).fill(0.001 * steepness)];
  return { count, fitter: new LeastSquares(COLUMNS, count, damping) };
}
