/** Weighs what a glyph looks like against what its font says it is. */
import { CLASSES, classOf, lookAlikesOf, SELDOM_PRINTED, SMALL_CAPITALS, STROKE, UNKNOWN } from './alphabet.ts';

export interface Evidence {
  /** The classifier's, for each class. */
  scores: Float32Array;
  /** The character that the font declares, if it declares a printable one. */
  claim: string | undefined;
  /** What its name and its code would mean, in the encodings that fonts commonly have. */
  hints: (string | undefined)[];
}

/** Natural logarithms of odds. Over 220 papers, true claims lose to another class by up to 9, and most false ones by 15 or more. */
const ODDS = {
  plainlyOther: 10,
  otherAsHinted: 4,
  otherInLyingFont: 3,
  hint: 3,
  seldom: -3,
  stroke: 2,
  smallCapital: 6,
};
/** The probability from which a shape is named. */
const SURE = 0.7;

const UNKNOWN_CLASS = CLASSES.indexOf(UNKNOWN);
const PRIORS = Float32Array.from(CLASSES, (text) => (SELDOM_PRINTED.includes(text) ? ODDS.seldom : 0));

/** Whether the shape by itself shows the claim to be false. */
export const belies = (scores: Float32Array, claim: string): boolean => shortfall(scores, claim) > ODDS.plainlyOther;

/** Whether a small letter is plainly drawn as its capital. */
export function isSmallCapital(scores: Float32Array, claim: string): boolean {
  const scoreOf = (text: string): number => scores[CLASSES.indexOf(text)];
  return scoreOf(claim.toUpperCase()) - scoreOf(claim) > ODDS.smallCapital && !belies(scores, claim);
}

/** `fontLies` tells whether another glyph of the font is plainly not what it claims. It is asked only in a close case. */
export function identify({ scores, claim, hints }: Evidence, fontLies: () => boolean): string {
  if (claim === undefined) return likeliest(scores, hints);
  if (Object.hasOwn(SMALL_CAPITALS, claim) && isSmallCapital(scores, claim)) return SMALL_CAPITALS[claim as 'm'];
  const doubt = shortfall(scores, claim);
  if (doubt < ODDS.otherInLyingFont) return claim;
  const shown = likeliest(scores, hints);
  if (lookAlikesOf(claim).includes(shown === STROKE ? 'l' : shown)) return claim;
  // A rounded italic v is often declared a capital, and is drawn just as an upsilon is.
  if (claim === 'V' && shown === 'υ') return 'v';
  // An ornate letter is like no class either.
  const enough = hints.includes(shown) ? ODDS.otherAsHinted : (shown === UNKNOWN ? 1.5 : 1) * ODDS.plainlyOther;
  // No encoding falls back on Greek, so such a claim was made on purpose.
  return doubt > enough || (!/\p{Script=Greek}/u.test(claim) && fontLies()) ? shown : claim;
}

/** How far the claim falls behind the best class. */
function shortfall(scores: Float32Array, claim: string): number {
  let best = -Infinity;
  for (let i = 0; i < scores.length; i++) if (scores[i] > best) best = scores[i];
  return best - Math.max(...formsOf(claim).map((index) => scores[index]));
}

/** The classes that a true claim may be drawn as. */
function formsOf(claim: string): number[] {
  const own = classOf(claim);
  if (own !== undefined) {
    // Small capitals declare either case.
    const cases = /^\p{Script=Latin}$/u.test(claim) ? [claim.toUpperCase(), claim.toLowerCase()] : [];
    return [own, ...cases.flatMap((text) => classOf(text) ?? [])];
  }
  const [letter] = claim.normalize('NFKD');
  return [UNKNOWN_CLASS, ...CLASSES.flatMap((text, i) => (text.normalize('NFD').startsWith(letter) ? i : []))];
}

function likeliest(scores: Float32Array, hints: Evidence['hints']): string {
  const odds = scores.map((score, i) => score + PRIORS[i]);
  for (const index of new Set(hints.flatMap((hint) => classOf(hint ?? '') ?? []))) {
    odds[index] += ODDS.hint;
  }
  const most = Math.max(...odds);
  const best = CLASSES[odds.indexOf(most)];
  const all = odds.reduce((sum, value) => sum + Math.exp(value - most), 0);
  const alike = lookAlikesOf(best).reduce((sum, text) => sum + Math.exp(odds[CLASSES.indexOf(text)] - most), 0);
  if (alike < SURE * all) return UNKNOWN;
  const isStroke =
    'Il'.includes(best) && Math.abs(odds[CLASSES.indexOf('I')] - odds[CLASSES.indexOf('l')]) < ODDS.stroke;
  return isStroke ? STROKE : best;
}
