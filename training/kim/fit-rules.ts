/** Fits the twelve thresholds together, by moving one at a time for as long as the rules' merit rises. */
import { scoreTypes } from '../../bench/accuracy/types.ts';
import { typeByRules, type Condition, type RuleName, type Rules } from '../../src/stages/classes/kim/rules.ts';
import { least } from '../../src/core/collections.ts';
import { quantile } from '../../src/core/statistics.ts';
import type { FigureType } from '../../src/record/taxonomy.ts';
import { seededRandom } from '../../src/stages/classes/learning/random.ts';
import type { Example } from './examples.ts';
import { merit } from './merit.ts';

/** The side of each threshold on which a rule holds. */
const SIDES: Record<RuleName, Partial<Record<Condition['feature'], Condition['side']>>> = {
  texture: { textureUniformity: 'below', inkLeft: 'above', skew: 'above' },
  gel: { uniformity: 'above', centreDistance: 'below' },
  image: { colour: 'above', skew: 'above', entropyRatio: 'above', inkLeft: 'above' },
  mix: { uniformityDifference: 'above' },
  model: { skewDistance: 'below', varianceDistance: 'below' },
};
const SEARCH = { starts: 4, candidates: 40 };

export function fitRules(examples: Example[]): Rules {
  const random = seededRandom();
  const climbs = Array.from({ length: SEARCH.starts }, () => climb(startingRules(examples, random), examples));
  return least(climbs, (rules) => -meritOf(rules, examples))!;
}

const meritOf = (rules: Rules, examples: Example[]): number =>
  merit(scoreTypes(examples.map(({ image, type }) => ({ want: type, got: typeByRules(rules, image) }))));

/** Each condition starts by shutting out up to a third of the figures that its rule is for. */
function startingRules(examples: Example[], random: () => number): Rules {
  const start = (rule: RuleName): Condition[] => {
    const types: FigureType[] = rule === 'texture' ? ['gel', 'image'] : [rule];
    const own = examples.filter(({ type }) => types.includes(type));
    return (Object.entries(SIDES[rule]) as [Condition['feature'], Condition['side']][]).map(([feature, side]) => {
      const lost = random() / 3;
      return { feature, side, threshold: quantile(valuesOf(feature, own), side === 'above' ? lost : 1 - lost) };
    });
  };
  return {
    texture: start('texture'),
    gel: start('gel'),
    image: start('image'),
    mix: start('mix'),
    model: start('model'),
  };
}

function climb(rules: Rules, examples: Example[]): Rules {
  let best = meritOf(rules, examples);
  for (let before = -1; best > before;) {
    before = best;
    for (const condition of Object.values(rules).flat()) {
      for (const candidate of candidatesFor(condition.feature, examples)) {
        const kept = condition.threshold;
        condition.threshold = candidate;
        const reached = meritOf(rules, examples);
        if (reached > best) best = reached;
        else condition.threshold = kept;
      }
    }
  }
  return rules;
}

/** Evenly spaced quantiles, and a value beyond each end, which switches a condition off or on. */
function candidatesFor(feature: Condition['feature'], examples: Example[]): number[] {
  const values = valuesOf(feature, examples).sort((a, b) => a - b);
  const step = Math.ceil(values.length / SEARCH.candidates);
  return [values[0] - 1, ...new Set(values.filter((_, i) => i % step === 0)), values.at(-1)! + 1];
}

const valuesOf = (feature: Condition['feature'], examples: Example[]): number[] =>
  examples.map(({ image }) => image[feature]);
