import type { JointSpace } from '../../src/stages/classes/kim/joint-svm.ts';
import { FIGURE_TYPES, type FigureType } from '../../src/record/taxonomy.ts';

/** The χ² whose p-value is 0.05, with the four degrees of freedom of five types by present or absent. */
const CRITICAL = 9.488;
/** One use in a rare type would pass the test by itself. */
const LEAST_FIGURES = 2;

/** The terms whose presence in a caption depends on the figure's type. */
export function selectTerms(figures: { terms: Map<string, number>; type: FigureType }[]): JointSpace['vocabulary'] {
  const uses = new Map<string, FigureType[]>();
  for (const { terms, type } of figures) {
    for (const term of terms.keys()) uses.set(term, [...(uses.get(term) ?? []), type]);
  }
  const sizes = countByType(figures.map(({ type }) => type));
  const chiSquared = (types: FigureType[]): number => {
    const share = types.length / figures.length;
    return countByType(types).reduce((sum, seen, i) => {
      const expected = share * sizes[i];
      return expected > 0 ? sum + (seen - expected) ** 2 / (expected * (1 - share)) : sum;
    }, 0);
  };
  return [...uses]
    .filter(([, types]) => types.length >= LEAST_FIGURES && chiSquared(types) > CRITICAL)
    .map(([term, types]) => [term, Math.log(figures.length / types.length)]);
}

const countByType = (types: FigureType[]): number[] =>
  FIGURE_TYPES.map((wanted) => types.filter((type) => type === wanted).length);
