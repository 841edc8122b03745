/** Support vector machines with calibrated probabilities. Fitting is deterministic, and models are plain JSON. */
import { widestMargin, type Problem } from './margin.ts';
import { fitSigmoid, sigmoidAt, type Sigmoid } from './platt.ts';
import { shuffled } from './random.ts';
import { dot, type Vector } from './vectors.ts';

export interface SvmOptions {
  /** The price of an error; 1 unless given. */
  cost?: number;
  /** Weighs each side of every SVM by the inverse of its size. */
  balanced?: boolean;
  /** Probabilities are calibrated on this many held-out folds; 3 unless given. With 1, on the fitted scores. */
  folds?: number;
}

export interface Svm extends Sigmoid {
  weights: number[];
  bias: number;
}

/** A class or a group of classes. Its SVM tells it from its siblings; an only child needs none. */
export interface SvmNode {
  name: string;
  svm: Svm | null;
  children: SvmNode[];
}

/** The same for every node, or each node's own. */
export type ByNode<Value> = Value | ((node: string) => Value);

const forNode = <Value extends object>(value: ByNode<Value>, node: string): Value =>
  typeof value === 'function' ? value(node) : value;

/** Linear SVMs for every node. A sample's path runs from the top of the hierarchy down to its class. */
export const fitHierarchy = (features: ByNode<Float32Array[]>, paths: string[][], options: SvmOptions = {}) =>
  fitNodes({ rows: features, space: 'features', paths, options }, [...paths.keys()], 0);

/** Each class's probability: the product of those on its path. They sum to 1. */
export function classProbabilities(nodes: SvmNode[], features: ByNode<Vector>): Map<string, number> {
  const shares = nodes.map(({ name, svm }) =>
    svm ? sigmoidAt(svm, dot(svm.weights, forNode(features, name)) + svm.bias) + Number.MIN_VALUE : 1,
  );
  const total = shares.reduce((sum, share) => sum + share, 0);
  return new Map(
    nodes.flatMap(({ name, children }, i) => {
      const below = children.length > 0 ? [...classProbabilities(children, features)] : [[name, 1] as const];
      return below.map(([leaf, probability]) => [leaf, (probability * shares[i]) / total] as const);
    }),
  );
}

export const likeliest = (probabilities: Map<string, number>): string =>
  [...probabilities].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];

/**
 * One-against-all SVMs from a kernel's matrix. `supports` indexes the samples that they rest on, and a new sample's
 * features are its kernel values with those.
 */
export function fitKernel(rows: Float32Array[], labels: string[], options: SvmOptions = {}) {
  const all = fitNodes({ rows, space: 'kernel', paths: labels.map(asPath), options }, [...labels.keys()], 0);
  const supports = [...labels.keys()].filter((i) => all.some(({ svm }) => svm?.weights[i]));
  const classes: SvmNode[] = all.map(({ svm, ...node }) => ({
    ...node,
    svm: svm && { ...svm, weights: supports.map((i) => svm.weights[i]) },
  }));
  return { supports, classes };
}

const asPath = (label: string): string[] => [label];

interface Training {
  rows: ByNode<Float32Array[]>;
  space: Problem['space'];
  paths: string[][];
  options: SvmOptions;
}

function fitNodes(training: Training, members: number[], depth: number): SvmNode[] {
  const { rows, space, paths, options } = training;
  const names = [...new Set(members.flatMap((i) => paths[i][depth] ?? []))].sort();
  return names.map((name) => {
    const positive = paths.map((path) => path[depth] === name);
    const own = members.filter((i) => positive[i]);
    return {
      name,
      svm: names.length > 1 ? fitSvm({ rows: forNode(rows, name), space, positive }, members, options) : null,
      children: fitNodes(training, own, depth + 1),
    };
  });
}

function fitSvm(data: Omit<Problem, 'costs'>, members: number[], { cost = 1, balanced, folds = 3 }: SvmOptions): Svm {
  const sides = [false, true].map((side) => shuffled(members.filter((i) => data.positive[i] === side)));
  const sideCosts = sides.map((side) => (balanced ? (cost * members.length) / (2 * side.length) : cost));
  const problem = { ...data, costs: data.positive.map((is) => sideCosts[Number(is)]) };
  const whole = widestMargin(problem, members);

  // Dealing the samples out side by side gives every fold its share of both.
  const dealt = sides.flat();
  const foldCount = Math.min(folds, ...sides.map((side) => side.length));
  const without = (fold: number) => dealt.filter((_, place) => place % foldCount !== fold);
  const margins = Array.from({ length: foldCount }, (_, fold) =>
    foldCount > 1 ? widestMargin(problem, without(fold)) : whole,
  );
  const scores = dealt.map((i, place) => {
    const { weights, bias } = margins[place % foldCount];
    return dot(weights, data.rows[i]) + bias;
  });
  const sigmoid = fitSigmoid(
    scores,
    dealt.map((i) => data.positive[i]),
  );
  return { weights: [...whole.weights], bias: whole.bias, ...sigmoid };
}
