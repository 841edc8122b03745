/** Compares what a PDF says with what its glyphs show, and fills in the characters that it lacks. */
import { UNKNOWN } from '../../sources/pdf/text/glyphs/alphabet.ts';

/** Signs that are often drawn as paths, and so are missing from the PDF's text. */
const OFTEN_MISSING = /[\p{Script=Greek}µ±≤≥×°]/u;
const LOOK_ALIKES: [RegExp, string][] = [
  [/[1i|]/gu, 'l'],
  [/0/gu, 'o'],
  [/[‐-―−]/gu, '-'],
  [/[‘’′]/gu, "'"],
];

export interface Comparison {
  /** The share of the characters that the reading bears out. */
  agreement: number;
  /** For each word, its mended text, and whether the reading bears out any of it. */
  mended: string[];
  confirmed: boolean[];
}

interface Character {
  text: string;
  look: string;
  word: number;
}

export function compareSpelling(words: string[], reading: string[]): Comparison {
  const [said, shown] = [words, reading].map(charactersOf);
  const partners = align(said, shown);
  const paired = new Set(partners);
  const mended = words.map(() => '');
  const confirmed = words.map(() => false);
  /** The sign that only the reading has, just before or after its character `j`. */
  const missing = (j: number, side: 1 | -1): string => {
    const sign = shown[j + side];
    if (sign?.word !== shown[j].word || paired.has(j + side) || !OFTEN_MISSING.test(sign.text)) return '';
    paired.add(j + side);
    return sign.text;
  };
  said.forEach(({ text, look, word }, i) => {
    const j = partners[i];
    if (j === undefined) return void (mended[word] += text);
    const before = i === 0 || partners[i - 1] !== undefined ? missing(j, -1) : '';
    const after = i === said.length - 1 || partners[i + 1] !== undefined ? missing(j, 1) : '';
    mended[word] += before + (look === shown[j].look ? text : shown[j].text) + after;
    confirmed[word] = true;
  });
  return { agreement: partners.filter((j) => j !== undefined).length / Math.max(1, said.length), mended, confirmed };
}

function charactersOf(words: string[]): Character[] {
  const lookOf = (text: string) =>
    LOOK_ALIKES.reduce((look, [alike, one]) => look.replace(alike, one), text.normalize('NFKC').toLowerCase());
  return words.flatMap((spelt, word) => [...spelt].map((text) => ({ text, look: lookOf(text), word })));
}

/** For each character said, the index of the one shown, along their best common subsequence. */
function align(said: Character[], shown: Character[]): (number | undefined)[] {
  // A true match outweighs a mended one, so that mending never displaces it.
  const gain = (i: number, j: number) =>
    said[i].look === shown[j].look ? 3 : said[i].text === UNKNOWN ? 1 : -Infinity;
  const best = Array.from({ length: said.length + 1 }, () => new Int32Array(shown.length + 1));
  for (let i = said.length - 1; i >= 0; i--) {
    for (let j = shown.length - 1; j >= 0; j--) {
      best[i][j] = Math.max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + gain(i, j));
    }
  }
  let j = 0;
  return said.map((_, i) => {
    for (; j < shown.length; j++) {
      if (best[i][j] === best[i + 1][j + 1] + gain(i, j)) return j++;
      if (best[i][j] !== best[i][j + 1]) break;
    }
    return undefined;
  });
}
