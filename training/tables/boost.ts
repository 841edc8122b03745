/** Gradient boosting of small trees, for a yes or a no. */
import { sum } from '../../src/core/collections.ts';
import { valueOf, type Tree } from '../../src/core/trees.ts';

export interface Example {
  features: number[];
  isYes: boolean;
  weight: number;
}

/** Chosen by cross-validation over papers. Each tree sees a share of the features, so that none is leant on alone. */
const FIT = { trees: 200, depth: 4, rate: 0.12, ridge: 3, leastWeight: 1, thresholds: 24, featureShare: 0.5 };

export function boost(examples: Example[], random: () => number): Tree[] {
  const thresholds = examples[0].features.map((_, f) => thresholdsOf(examples.map(({ features }) => features[f])));
  const bins = thresholds.map((own, f) =>
    Uint8Array.from(examples, ({ features }) => own.filter((t) => t < features[f]).length),
  );
  const [odds, slopes, curves] = [0, 1, 2].map(() => new Float64Array(examples.length));

  function grow(members: number[], depth: number, features: number[]): Tree {
    const [slope, curve] = [slopes, curves].map((values) => sum(members, (i) => values[i]));
    const worth = (s: number, c: number): number => (s * s) / (c + FIT.ridge);
    let best = { gain: 0.5, feature: -1, bin: 0 };
    for (const feature of depth < FIT.depth ? features : []) {
      const [bySlope, byCurve] = [0, 1].map(() => new Float64Array(FIT.thresholds + 1));
      const own = bins[feature];
      for (const i of members) {
        bySlope[own[i]] += slopes[i];
        byCurve[own[i]] += curves[i];
      }
      let [s, c] = [0, 0];
      for (const bin of thresholds[feature].keys()) {
        [s, c] = [s + bySlope[bin], c + byCurve[bin]];
        const gain = worth(s, c) + worth(slope - s, curve - c) - worth(slope, curve);
        if (gain > best.gain && Math.min(c, curve - c) > FIT.leastWeight) best = { gain, feature, bin };
      }
    }
    const { feature, bin } = best;
    if (feature < 0) return Number(((FIT.rate * slope) / (curve + FIT.ridge)).toFixed(3));
    const [below, rest] = [true, false].map((isBelow) =>
      grow(
        members.filter((i) => bins[feature][i] <= bin === isBelow),
        depth + 1,
        features,
      ),
    );
    return [feature, thresholds[feature][bin], below, rest];
  }

  return Array.from({ length: FIT.trees }, () => {
    examples.forEach(({ isYes, weight }, i) => {
      const chance = 1 / (1 + Math.exp(-odds[i]));
      slopes[i] = weight * (Number(isYes) - chance);
      curves[i] = weight * chance * (1 - chance);
    });
    const tree = grow(
      [...examples.keys()],
      0,
      [...thresholds.keys()].filter(() => random() < FIT.featureShare),
    );
    examples.forEach(({ features }, i) => (odds[i] += valueOf(tree, features)));
    return tree;
  });
}

/** Halfway between neighbouring quantiles. */
function thresholdsOf(values: number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const distinct = new Set(sorted);
  const quantiles = Array.from(
    { length: FIT.thresholds + 1 },
    (_, i) => sorted[Math.floor(((i + 0.5) / (FIT.thresholds + 1)) * sorted.length)],
  );
  const steps = [...(distinct.size <= FIT.thresholds ? distinct : new Set(quantiles))];
  return steps.slice(1).map((value, i) => Number(((value + steps[i]) / 2).toPrecision(3)));
}
