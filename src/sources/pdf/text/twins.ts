/** Settles the glyphs whose shape leaves two readings open, by the word that they stand in. */
import { SMALL_CAPITALS, STROKE } from './glyphs/alphabet.ts';

const { m: M, d: D, l: L, n: N } = SMALL_CAPITALS;
const UNSETTLED = new RegExp(`[${STROKE}${M}${D}${L}${N}]`, 'g');
const LETTER = `[\\p{L}${M}${D}${L}${N}]`;

/** After a small letter or before a small vowel, and in words such as "All", "NaCl" and "Glycine". */
const SMALL_L = new RegExp(
  `(?<=\\p{Ll}${STROKE}*)${STROKE}|${STROKE}(?=[aeiouy])|(?<=(?<!\\p{Lu})[ACEF]${STROKE}?)${STROKE}(?![A-Z])`,
  'gu',
);
/** Small capitals that are capitals, as in "5 µM", "1 N" and "D-glucose". Any other is part of a word in small capitals. */
const CAPITAL = new RegExp(
  `(?:(?<=(?<!${LETTER})[µμmnpf])${M}|(?<=\\d\n?)[${M}${N}])(?!${LETTER})|(?<!${LETTER})[${D}${L}](?=-)`,
  'gu',
);

const letterOf = (twin: string): string => Object.entries(SMALL_CAPITALS).find(([, own]) => own === twin)?.[0] ?? 'I';

/** `words` follow one another on a line. */
export function settled(words: string[]): string[] {
  const line = words.join('\n');
  if (line.search(UNSETTLED) < 0) return words;
  return line
    .replace(SMALL_L, 'l')
    .replace(CAPITAL, (twin) => letterOf(twin).toUpperCase())
    .replace(UNSETTLED, letterOf)
    .split('\n');
}
