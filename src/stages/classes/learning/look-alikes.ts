/**
 * Users give examples of a class, and none of what it is not. The rest of the library stands in for those, but holds
 * more of the class, and this finds them. Its settings were chosen on validation panels.
 */
import { median, moments } from '../../../core/statistics.ts';
import { widestMargin } from './margin.ts';
import { dot } from './vectors.ts';

const SEARCH = {
  rounds: 2,
  folds: 5,
  /** Shared among the rows of each side. */
  cost: 100,
  /** Least scores, on a scale from the median outsider at 0 to the mean example at 1. */
  member: 1,
  doubtful: 0.6,
  /** The length of that scale, in standard deviations of the outsiders. */
  leastSeparation: 1,
};

export type Standing = 'member' | 'doubtful' | 'outsider';

export interface Search {
  examples: Float32Array[];
  /** Known not to be of the class. */
  refused: Float32Array[];
  unknown: Float32Array[];
}

/** How each of `unknown` stands. Null when the examples do not stand out, as when most of the library is like them. */
export function findLookAlikes({ examples, refused, unknown }: Search): Standing[] | null {
  const rows = [...unknown, ...examples, ...refused];
  const known = [...examples.map((): Standing => 'member'), ...refused.map((): Standing => 'outsider')];
  let standings = unknown.map((): Standing => 'outsider');
  for (let round = 0; round < SEARCH.rounds; round++) {
    const all = [...standings, ...known];
    const scores = heldOutScores(rows, all);
    const outsiders = Float32Array.from(scores.filter((_, i) => all[i] === 'outsider'));
    const typical = moments(Float32Array.from(scores.slice(unknown.length, unknown.length + examples.length))).mean;
    const floor = median(outsiders);
    if (!(typical - floor > SEARCH.leastSeparation * moments(outsiders).spread)) return round ? standings : null;
    standings = unknown.map((_, i) => {
      const likeness = (scores[i] - floor) / (typical - floor);
      return likeness > SEARCH.member ? 'member' : likeness > SEARCH.doubtful ? 'doubtful' : 'outsider';
    });
  }
  return standings;
}

/** Each row's score from an SVM that has not seen it, or else it would only repeat its standing. */
function heldOutScores(rows: Float32Array[], standings: Standing[]): number[] {
  const sides = (['member', 'outsider', 'doubtful'] as const).map((side) =>
    [...rows.keys()].filter((i) => standings[i] === side),
  );
  const positive = standings.map((standing) => standing === 'member');
  const costs = positive.map((is) => SEARCH.cost / sides[is ? 0 : 1].length);
  const dealt = sides.flat();
  const folds = Math.min(SEARCH.folds, sides[0].length);
  const scores = rows.map(() => 0);
  for (let fold = 0; fold < folds; fold++) {
    const seen = dealt.filter((i, place) => standings[i] !== 'doubtful' && (folds === 1 || place % folds !== fold));
    const { weights, bias } = widestMargin({ rows, space: 'features', positive, costs }, seen);
    for (let place = fold; place < dealt.length; place += folds)
      scores[dealt[place]] = dot(weights, rows[dealt[place]]) + bias;
  }
  return scores;
}
