/** Boosted decision trees, fitted by training/tiles/fit.py. */
import forest from './forest.json' with { type: 'json' };

/** A leaf's log odds, or a trait, its threshold, and the trees for values up to it and above it. */
type Tree = number | [trait: number, threshold: number, low: Tree, high: Tree];

/** As a logarithm. */
export function oddsOfTile(traits: number[]): number {
  let odds = 0;
  for (let tree of forest as Tree[]) {
    while (typeof tree !== 'number') tree = traits[tree[0]] <= tree[1] ? tree[2] : tree[3];
    odds += tree;
  }
  return odds;
}
