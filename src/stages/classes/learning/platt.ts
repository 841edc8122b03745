/** Platt's calibration: a sigmoid from an SVM's score to a probability. */

const NEWTON = { steps: 100, ridge: 1e-9, leastGain: 1e-7, leastStride: 1e-6 };

export interface Sigmoid {
  slope: number;
  intercept: number;
}

export const sigmoidAt = ({ slope, intercept }: Sigmoid, score: number): number =>
  1 / (1 + Math.exp(-slope * score - intercept));

const softplus = (x: number): number => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));

export function fitSigmoid(scores: number[], positive: boolean[]): Sigmoid {
  const positives = positive.filter(Boolean).length;
  const negatives = positive.length - positives;
  // Targets short of 0 and 1 keep the slope finite when the scores separate the classes.
  const targets = positive.map((is) => (is ? (positives + 1) / (positives + 2) : 1 / (negatives + 2)));
  const lossOf = ({ slope, intercept }: Sigmoid) =>
    scores.reduce((sum, score, i) => {
      const logit = slope * score + intercept;
      return sum + softplus(logit) - targets[i] * logit;
    }, 0);

  let best: Sigmoid = { slope: 0, intercept: Math.log((positives + 1) / (negatives + 1)) };
  for (let step = 0; step < NEWTON.steps; step++) {
    const direction = newtonDirection(best, scores, targets);
    const moved = (stride: number): Sigmoid => ({
      slope: best.slope - stride * direction.slope,
      intercept: best.intercept - stride * direction.intercept,
    });
    const loss = lossOf(best);
    let stride = 1;
    while (stride >= NEWTON.leastStride && !(lossOf(moved(stride)) < loss - NEWTON.leastGain)) stride /= 2;
    if (stride < NEWTON.leastStride) break;
    best = moved(stride);
  }
  return best;
}

function newtonDirection(at: Sigmoid, scores: number[], targets: number[]): Sigmoid {
  let [bySlope, byIntercept, slopes, mixed, intercepts] = [0, 0, NEWTON.ridge, 0, NEWTON.ridge];
  scores.forEach((score, i) => {
    const probability = sigmoidAt(at, score);
    const variance = probability * (1 - probability);
    bySlope += (probability - targets[i]) * score;
    byIntercept += probability - targets[i];
    slopes += variance * score * score;
    mixed += variance * score;
    intercepts += variance;
  });
  const determinant = slopes * intercepts - mixed * mixed;
  return {
    slope: (intercepts * bySlope - mixed * byIntercept) / determinant,
    intercept: (slopes * byIntercept - mixed * bySlope) / determinant,
  };
}
