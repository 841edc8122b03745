/** The hinge-loss SVM, solved by coordinate descent on its dual with shrinking (Hsieh et al., 2008). */
import { seededRandom, shuffled } from './random.ts';
import { addScaled, dot } from './vectors.ts';

const STOP = {
  /** The spread of the projected gradients, in margins. */
  tolerance: 0.1,
  /** Work is bounded by this many visits for each sample, since overlapping classes at a high cost converge slowly. */
  visits: 100,
};

export interface Margin {
  weights: Float32Array;
  bias: number;
}

export interface Problem {
  rows: Float32Array[];
  /** With a kernel, `rows` is its matrix, and there is one weight for each row. */
  space: 'features' | 'kernel';
  positive: boolean[];
  /** The price of each row's error. */
  costs: number[];
}

/** The widest margin between the rows at `members`. The bias is the weight of a constant feature. */
export function widestMargin({ rows, space, positive, costs }: Problem, members: number[]): Margin {
  const weights = new Float32Array(rows[0].length);
  let bias = 0;
  const multipliers = new Float64Array(rows.length);
  const curvatures = new Float64Array(rows.length);
  for (const i of members) curvatures[i] = 1 + (space === 'kernel' ? rows[i][i] : dot(rows[i], rows[i]));

  const random = seededRandom();
  let active = members;
  let last = { least: -Infinity, most: Infinity };
  for (let visits = 0; visits < STOP.visits * members.length;) {
    visits += active.length;
    const kept: number[] = [];
    let [least, most] = [0, 0];
    for (const i of shuffled(active, random)) {
      const sign = positive[i] ? 1 : -1;
      const gradient = sign * (dot(weights, rows[i]) + bias) - 1;
      const [atZero, atCost] = [multipliers[i] === 0, multipliers[i] === costs[i]];
      if ((atZero && gradient > last.most) || (atCost && gradient < last.least)) continue;
      kept.push(i);
      if ((atZero && gradient >= 0) || (atCost && gradient <= 0)) continue;
      least = Math.min(least, gradient);
      most = Math.max(most, gradient);
      const next = Math.min(Math.max(multipliers[i] - gradient / curvatures[i], 0), costs[i]);
      const step = sign * (next - multipliers[i]);
      multipliers[i] = next;
      bias += step;
      // Adding up the steps would leave a rounding error, and with it a support that is none.
      if (space === 'kernel') weights[i] = sign * next;
      else addScaled(weights, step, rows[i]);
    }
    const settled = most - least <= STOP.tolerance;
    if (settled && active.length === members.length) break;
    // Rows that were set aside are checked again before the answer stands.
    active = settled ? members : kept;
    last = { least: (!settled && least) || -Infinity, most: (!settled && most) || Infinity };
  }
  return { weights, bias };
}
