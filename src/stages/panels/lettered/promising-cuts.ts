/** Picks the few cuts through a region that the search for a lettered layout follows. */
import { height, type Box } from '../../../core/geometry.ts';
import type { Cut } from '../ink/cuts.ts';
import type { Letter } from './letters.ts';

const MOST_FOLLOWED = 6;
/** Of the cuts that part the letters in the same way. */
const MOST_ALIKE = 3;
/** How much less promising than the best a cut may be, and than the best that parts the letters in the same way. */
const MARGIN = 1.3;
const MARGIN_ALIKE = 0.7;
/** In the ink map's pixels. */
const LEAST_SPACING = 8;
/** Promise of a cut that passes just by a letter, within this many of the letter's heights. */
const BY_LETTER = { before: 0.9, after: 0.45, through: -0.5, heights: 1.5 };
const LEAST_WEIGHT = 0.3;

/** Best first. Unless `mayBeUnread`, each side must have a letter. */
export function promisingCuts(cuts: Cut[], region: Box, letters: Letter[], mayBeUnread: boolean): Cut[] {
  const mostByLetter = BY_LETTER.before * Math.max(0, ...letters.map(({ weight }) => weight));
  const weighed: NonNullable<ReturnType<typeof weigh>>[] = [];
  let least = -Infinity;
  for (const cut of cuts) {
    if (cut.score + mostByLetter - offCentre(cut, region) < least) continue;
    const next = weigh(cut, region, letters, least);
    if (!next || (!mayBeUnread && (next.before === 0 || next.before === letters.length))) continue;
    least = Math.max(least, next.promise - MARGIN);
    weighed.push(next);
  }
  const ranked = weighed.filter(({ promise }) => promise >= least).sort((a, b) => b.promise - a.promise);
  const kept: typeof ranked = [];
  for (const next of ranked) {
    if (kept.length === MOST_FOLLOWED) break;
    const alike = kept.filter(
      ({ cut, parting, isAfter }) => cut.axis === next.cut.axis && parting === next.parting && isAfter === next.isAfter,
    );
    const isNew = alike.every(
      ({ cut, promise }) => Math.abs(cut.to - next.cut.to) >= LEAST_SPACING && next.promise > promise - MARGIN_ALIKE,
    );
    if (isNew && alike.length < MOST_ALIKE) kept.push(next);
  }
  return kept.map(({ cut }) => cut);
}

const offCentre = ({ axis, from, to }: Cut, region: Box): number =>
  Math.abs(((from + to) / 2 - region[axis]) / (region[axis + 2] - region[axis]) - 0.5);

/**
 * Undefined if it promises less than `least`. `before` counts the letters on the cut's first side, and `parting` the
 * likely ones. `isAfter` suits letters that stand below.
 */
function weigh(cut: Cut, region: Box, letters: Letter[], least: number) {
  const { axis, from, to, score } = cut;
  let byNext = 0;
  let byLast = 0;
  let through = 0;
  let before = 0;
  let parting = 0;
  for (let i = 0; i < letters.length; i++) {
    const { box, weight } = letters[i];
    const reach = BY_LETTER.heights * height(box);
    const ahead = box[axis] + height(box) / 3 - to;
    const behind = from - box[axis + 2] + height(box) / 3;
    if (ahead >= 0) {
      if (ahead < reach) byNext = Math.max(byNext, BY_LETTER.before * weight);
    } else if (behind < 0) through = Math.max(through, weight);
    else if (behind < reach && box[axis] - region[axis] > 2 * reach)
      byLast = Math.max(byLast, BY_LETTER.after * weight);
    if (box[axis] + box[axis + 2] < 2 * to) {
      before++;
      if (weight > LEAST_WEIGHT) parting++;
    }
  }
  const promise = score + Math.max(byNext, byLast) + BY_LETTER.through * through - offCentre(cut, region);
  return promise < least ? undefined : { cut, before, parting, isAfter: byLast > byNext, promise };
}
