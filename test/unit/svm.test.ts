import { describe, expect, it } from 'vitest';
import { widestMargin } from '../../src/stages/classes/learning/margin.ts';
import { fitSigmoid, sigmoidAt } from '../../src/stages/classes/learning/platt.ts';
import { seededRandom } from '../../src/stages/classes/learning/random.ts';
import { classProbabilities, fitHierarchy, fitKernel, likeliest } from '../../src/stages/classes/learning/svm.ts';
import { dot } from '../../src/stages/classes/learning/vectors.ts';

const CENTRES = { a: [3, 0], b: [-3, 0], c: [0, 4] };

function clouds(centres, size, seed = 1) {
  const random = seededRandom(seed);
  const labels = Object.keys(centres).flatMap((label) => Array(size).fill(label));
  return { labels, features: labels.map((label) => Float32Array.from(centres[label], (x) => x + 2 * random() - 1)) };
}

describe('the margin', () => {
  const rows = [-3, -2, 2, 5].map((x) => Float32Array.of(x));
  const problem = { rows, space: 'features', positive: [false, false, true, true], costs: [9, 9, 9, 9] };

  it('lies midway between the nearest samples', () => {
    const { weights, bias } = widestMargin(problem, [0, 1, 2, 3]);
    expect(weights[0]).toBeCloseTo(0.5, 1);
    expect(bias).toBeCloseTo(0, 1);
  });

  it('gives way at a low cost', () => {
    const { weights } = widestMargin({ ...problem, costs: [0.01, 0.01, 0.01, 0.01] }, [0, 1, 2, 3]);
    expect(weights[0]).toBeCloseTo(0.12, 5);
  });

  it('sides with the dearer of two samples that contradict each other', () => {
    const tied = { ...problem, rows: [rows[2], rows[2]], positive: [false, true] };
    const score = (costs) => {
      const { weights, bias } = widestMargin({ ...tied, costs }, [0, 1]);
      return 2 * weights[0] + bias;
    };
    expect(score([1, 3])).toBeGreaterThan(0.9);
    expect(score([3, 1])).toBeLessThan(-0.9);
  });
});

describe('calibration', () => {
  it('recovers the sigmoid that drew the labels', () => {
    const random = seededRandom();
    const scores = Array.from({ length: 5000 }, () => 6 * random() - 3);
    const labels = scores.map((score) => random() < sigmoidAt({ slope: 2, intercept: -1 }, score));
    const { slope, intercept } = fitSigmoid(scores, labels);
    expect(Math.abs(slope - 2)).toBeLessThan(0.2);
    expect(Math.abs(intercept + 1)).toBeLessThan(0.2);
  });

  it('gives the base rate when scores say nothing', () => {
    const labels = Array.from({ length: 400 }, (_, i) => i % 4 === 0);
    expect(sigmoidAt(fitSigmoid(Array(400).fill(1), labels), 1)).toBeCloseTo(0.25, 2);
  });
});

describe('several classes', () => {
  const fitFlat = (features, labels, options) =>
    fitHierarchy(
      features,
      labels.map((label) => [label]),
      options,
    );
  const { features, labels } = clouds(CENTRES, 30);
  const unseen = clouds(CENTRES, 10, 2);

  it('are told apart in unseen samples, the same way every time', () => {
    const model = fitFlat(features, labels, { balanced: true });
    expect(unseen.features.map((x) => likeliest(classProbabilities(model, x)))).toEqual(unseen.labels);
    expect(fitFlat(features, labels, { balanced: true })).toEqual(model);
  });

  it('may have a single sample, or be alone', () => {
    const model = fitFlat(features.slice(0, 31), labels.slice(0, 31));
    expect(likeliest(classProbabilities(model, features[30]))).toBe('b');
    expect([...classProbabilities(fitFlat([features[0]], ['a']), features[1])]).toEqual([['a', 1]]);
  });

  it('may each have their own features', () => {
    const own = (node, x) => Float32Array.of(node === 'c' ? x[1] : x[0]);
    const model = fitFlat((node) => features.map((x) => own(node, x)), labels);
    expect(unseen.features.map((x) => likeliest(classProbabilities(model, (node) => own(node, x))))).toEqual(
      unseen.labels,
    );
  });

  it('share the probability of their group in a hierarchy', () => {
    const paths = labels.map((label) => (label === 'c' ? ['c'] : ['low', label]));
    const model = fitHierarchy(features, paths);
    expect(unseen.features.map((x) => likeliest(classProbabilities(model, x)))).toEqual(unseen.labels);
    const between = classProbabilities(model, [0, 1]);
    const groups = classProbabilities(
      model.map((node) => ({ ...node, children: [] })),
      [0, 1],
    );
    expect(between.get('a') + between.get('b')).toBeCloseTo(groups.get('low'), 9);
    expect(groups.get('low') + between.get('c')).toBeCloseTo(1, 9);
  });

  it('are told apart across diagonals by a quadratic kernel, also after a trip through JSON', () => {
    const corners = { 'even 1': [2, 2], 'even 2': [-2, -2], 'odd 1': [2, -2], 'odd 2': [-2, 2] };
    const [train, test] = [clouds(corners, 20), clouds(corners, 5, 2)];
    const parities = (set) => set.labels.map((label) => label.split(' ')[0]);
    const row = (x, others) => Float32Array.from(others, (other) => (dot(x, other) / 2 + 1) ** 2);
    const rows = train.features.map((x) => row(x, train.features));
    const model = JSON.parse(JSON.stringify(fitKernel(rows, parities(train))));
    const supports = model.supports.map((i) => train.features[i]);
    expect(test.features.map((x) => likeliest(classProbabilities(model.classes, row(x, supports))))).toEqual(
      parities(test),
    );
    expect(supports.length).toBeLessThan(40);
  });
});
