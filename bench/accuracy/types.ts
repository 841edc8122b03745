/** Scores the five-way type of whole figures. */
import { FIGURE_TYPES } from '../../src/record/taxonomy.ts';
import { F1, Tallies } from './tally.ts';

export interface TypeVerdict {
  want: string;
  got: string;
}

/** Gives the F1 of each type that the truth holds, and their mean. */
export function scoreTypes(verdicts: TypeVerdict[]) {
  const perType = new Tallies(F1);
  for (const { want, got } of verdicts) {
    perType.of(want).actual++;
    perType.of(got).predicted++;
    perType.of(want).right += Number(got === want);
  }
  const f1s = FIGURE_TYPES.filter((type) => perType.of(type).actual > 0).map(
    (type) => [type, perType.of(type).value ?? 0] as const,
  );
  return {
    accuracy: verdicts.filter(({ want, got }) => want === got).length / verdicts.length,
    macroF1: f1s.reduce((sum, [, f1]) => sum + f1, 0) / f1s.length,
    ...Object.fromEntries(f1s),
  };
}
