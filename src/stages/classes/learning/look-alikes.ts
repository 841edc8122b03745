/**
 * Users give examples of a class, and none of what it is not. The rest of the library stands in for those, but holds
 * more of the class, and this finds them. Its settings were chosen on validation panels.
 */
import { median, moments, quantile } from '../../../core/statistics.ts';
import { widestMargin } from './margin.ts';
import { dot } from './vectors.ts';

const SEARCH = {
  folds: 5,
  /** The length of the scale below, in standard deviations of the outsiders. */
  leastSeparation: 1,
  /** Examples huddle when this share of them have another for their nearest neighbour. */
  huddling: 0.6,
};
/** `cost` is shared among the rows of each side. Least scores run from the median outsider at 0 to the mean example at 1. */
const REACHES = {
  spread: { rounds: 2, cost: 100, member: 1, doubtful: 0.6 },
  /** Examples from one lasso show only a corner of their class, so the search grows outwards from there. */
  huddled: { rounds: 3, cost: 10, member: 0.7, doubtful: 0.4 },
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
  const reach = REACHES[isHuddle(examples, unknown) ? 'huddled' : 'spread'];
  let standings = unknown.map((): Standing => 'outsider');
  for (let round = 0; round < reach.rounds; round++) {
    const all = [...standings, ...known];
    const scores = heldOutScores(rows, all, reach.cost);
    const outsiders = Float32Array.from(scores.filter((_, i) => all[i] === 'outsider'));
    const typical = moments(Float32Array.from(scores.slice(unknown.length, unknown.length + examples.length))).mean;
    const floor = median(outsiders);
    if (!(typical - floor > SEARCH.leastSeparation * moments(outsiders).spread)) return round ? standings : null;
    const likeness = scores.map((score) => (score - floor) / (typical - floor));
    // Nothing is a member that is no liker than the likest panels that the user has refused.
    const bar = refused.length ? Math.min(1, quantile(likeness.slice(-refused.length), 0.9)) : 0;
    standings = unknown.map((_, i) => {
      return likeness[i] > Math.max(reach.member, bar)
        ? 'member'
        : likeness[i] > reach.doubtful
          ? 'doubtful'
          : 'outsider';
    });
  }
  return standings;
}

function isHuddle(examples: Float32Array[], unknown: Float32Array[]): boolean {
  const nearest = (row: Float32Array, among: Float32Array[]) =>
    Math.max(...among.map((other) => (other === row ? -1 : dot(row, other))));
  const huddled = examples.filter((row) => nearest(row, examples) > nearest(row, unknown));
  return huddled.length >= SEARCH.huddling * examples.length;
}

/** Each row's score from an SVM that has not seen it, or else it would only repeat its standing. */
function heldOutScores(rows: Float32Array[], standings: Standing[], cost: number): number[] {
  const sides = (['member', 'outsider', 'doubtful'] as const).map((side) =>
    [...rows.keys()].filter((i) => standings[i] === side),
  );
  const positive = standings.map((standing) => standing === 'member');
  const costs = positive.map((is) => cost / sides[is ? 0 : 1].length);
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
