/** Boosted decision trees. */

/** A leaf's log odds, or a feature, its threshold, and the trees for values up to it and above it. */
export type Tree = number | [feature: number, threshold: number, low: Tree, high: Tree];

export function valueOf(tree: Tree, features: number[]): number {
  while (typeof tree !== 'number') tree = features[tree[0]] <= tree[1] ? tree[2] : tree[3];
  return tree;
}

/** The log odds that the answer is yes. */
export const oddsOf = (trees: Tree[], features: number[]): number =>
  trees.reduce((odds: number, tree) => odds + valueOf(tree, features), 0);
