import { containsPoint, mapBox, shareInside } from '../../../core/geometry.ts';
import type { Hit } from '../search/picture-index.ts';
import { agrees, guessesFrom } from './guesses.ts';
import type { Placing, Side } from './overlay.ts';
import { follow, measure, type Measured } from './verify.ts';

export interface Match extends Measured {
  score: number;
}

/** The chance that the regions come from one picture. */
export type Judge = (measured: Measured, a: Side, b: Side) => number;

/** A region must score this to be reported. */
export const MIN_SCORE = 0.5;

/** The regions that two pictures share, or, given the same side twice, that one picture repeats. `tries` bounds the failed guesses. */
export function matchPair(a: Side, b: Side, hits: Hit[], tries: number, judge: Judge): Match[] {
  const matches: Match[] = [];
  let guesses = guessesFrom(a.print, b.print, hits);
  for (let guess; tries > 0 && (guess = guesses.shift());) {
    const followed = follow(a, b, guess);
    let match: Match | undefined;
    for (const measured of measure(a, b, guess, followed)) {
      const score = judge(measured, a, b);
      if (score < MIN_SCORE) continue;
      match = { ...measured, score };
      break;
    }
    if (!match || matches.some((earlier) => repeats(match, earlier, a === b))) {
      tries--;
      const last = followed.steps.at(-1);
      if (last) guesses = guesses.filter((other) => !(agrees(last.toB, other) && holds(last, other.frame)));
      continue;
    }
    if (match.isWhole && a !== b) return [match];
    matches.push(match);
    guesses = guesses.filter((other) => !holds(match, other.frame) && !(a === b && holds(match, other.partner)));
  }
  return matches;
}

const holds = ({ region }: Placing, frame: number[]): boolean => containsPoint(region, [frame[4], frame[5]]);

function repeats(match: Placing, earlier: Placing, isOnePicture: boolean): boolean {
  const regions = isOnePicture ? [match.region, mapBox(match.toB, match.region)] : [match.region];
  return regions.some(
    (region) => shareInside(region, earlier.region) > 0.3 || shareInside(earlier.region, region) > 0.3,
  );
}
