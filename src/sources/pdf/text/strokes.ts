import { STROKE } from './glyphs/alphabet.ts';

/** After a small letter or before a small vowel, and in words such as "All", "NaCl" and "Glycine". */
const SMALL_L = new RegExp(
  `(?<=\\p{Ll}${STROKE}*)${STROKE}|${STROKE}(?=[aeiouy])|(?<=(?<!\\p{Lu})[ACEF]${STROKE}?)${STROKE}(?![A-Z])`,
  'gu',
);

/** In a sans-serif font I and l are one shape. Where the font does not say which it is, the word does. */
export const withStrokesRead = (word: string): string =>
  word.includes(STROKE) ? word.replace(SMALL_L, 'l').replaceAll(STROKE, 'I') : word;
