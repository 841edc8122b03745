/** Kim's rules. Each holds when all its features lie on the right side of their thresholds: twelve in all. */
import type { FigureType } from '../../../record/taxonomy.ts';
import type { ImageFeatures } from './image-features.ts';

export type RuleName = 'texture' | 'gel' | 'image' | 'mix' | 'model';

export interface Condition {
  feature: keyof ImageFeatures;
  side: 'above' | 'below';
  threshold: number;
}

export type Rules = Record<RuleName, Condition[]>;

const holds = (rule: Condition[], features: ImageFeatures): boolean =>
  rule.every(({ feature, side, threshold }) => features[feature] > threshold === (side === 'above'));

const firstThatHolds = (types: (RuleName & FigureType)[], rules: Rules, features: ImageFeatures): FigureType | null =>
  types.find((type) => holds(rules[type], features)) ?? null;

/** Null when the figure has too little texture, or is neither a gel nor an image. */
export function typeByTexture(rules: Rules, features: ImageFeatures): FigureType | null {
  return holds(rules.texture, features) ? firstThatHolds(['gel', 'image'], rules, features) : null;
}

export function typeByRules(rules: Rules, features: ImageFeatures): FigureType {
  return typeByTexture(rules, features) ?? firstThatHolds(['mix', 'model'], rules, features) ?? 'graph';
}
