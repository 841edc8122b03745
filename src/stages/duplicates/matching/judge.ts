import fitted from './judge.json' with { type: 'json' };
import type { Measured } from './verify.ts';

/** Unrelated pictures reach a significance of 11 by chance. */
const SURELY_ONE_SCENE = 13;
/** Two photographs of one scene rank below any clear copy. */
const MOST_FOR_SCENE = 0.9;

const chance = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/**
 * A copy is known by a logistic regression, which training/duplicates fitted to planted copies and look-alikes. Two photographs
 * of one specimen have different noise, and are known by the sheer amount of detail that they share.
 */
export function judge({ traits, isWhole, significance }: Measured): number {
  const { weights, bias } = fitted[isWhole ? 'whole' : 'part'];
  const asCopy = chance(traits.reduce((sum, trait, i) => sum + weights[i] * trait, bias));
  const asScene = isWhole ? Math.min(MOST_FOR_SCENE, chance((significance - SURELY_ONE_SCENE) / 3)) : 0;
  // A trait that could not be measured is no evidence.
  return Math.max(asCopy, asScene) || 0;
}
