/** Weighs the traits of a region, by a logistic regression that training/duplicates fitted to planted copies and look-alikes. */
import fitted from './judge.json' with { type: 'json' };
import type { Measured } from './verify.ts';

export function judge({ traits, isWhole }: Measured): number {
  const { weights, bias } = fitted[isWhole ? 'whole' : 'part'];
  // A trait that could not be measured is no evidence.
  return 1 / (1 + Math.exp(-traits.reduce((sum, trait, i) => sum + weights[i] * trait, bias))) || 0;
}
