/** Compares what a PDF says with what its glyphs show, and mends the characters that its font maps wrongly. */

/** Symbol fonts draw the second character of each pair and often report the first. */
const SYMBOL_PAIRS = new Set(
  'aα bβ cχ dδ eε fφ gγ hη iι kκ lλ mµ nν pπ qθ rρ sσ tτ uυ wω xξ yψ zζ DΔ FΦ GΓ LΛ PΠ QΘ SΣ WΩ YΨ £≤ ³≥ ´× ®→'.split(
    ' ',
  ),
);
/** Publishers' maths fonts put signs at the places of these. */
const MISPLACED_PAIRS = new Set('¼= þ+ ð( Þ) 5= 1+ 2- 3× 6± 8° ,< .>'.split(' '));
/** Nothing in plain ASCII looks like these, so a reading of one is trusted over any ASCII character. */
const UNMISTAKABLE = /[βγδζθλµξπσφψΔΣΦΨΩ±≤≥]/u;
const LOOK_ALIKES: [RegExp, string][] = [
  [/[1i|]/gu, 'l'],
  [/0/gu, 'o'],
  [/[‐-―−]/gu, '-'],
  [/[‘’′]/gu, "'"],
];

/** Control, private-use and replacement characters: the font has no Unicode for the glyph. */
export const isUnmapped = (text: string): boolean => /[\p{Cc}\p{Co}\uFFFD]/u.test(text);

function looks(character: string): string {
  return LOOK_ALIKES.reduce(
    (text, [alike, one]) => text.replace(alike, one),
    character.normalize('NFKC').toLowerCase(),
  );
}

function isMisMapped(said: string, shown: string): boolean {
  const pair = said + shown;
  return (
    isUnmapped(said) || SYMBOL_PAIRS.has(pair) || MISPLACED_PAIRS.has(pair) || (said <= '~' && UNMISTAKABLE.test(shown))
  );
}

export interface Comparison {
  /** The share of the characters that the reading bears out. */
  agreement: number;
  /** For each word, its mended text, and whether the reading bears out any of it. */
  mended: string[];
  confirmed: boolean[];
}

/** Aligns the words with the reading (which has no spaces) along their longest common subsequence. */
export function compareSpelling(words: string[], reading: string): Comparison {
  const said = words.flatMap((text, word) =>
    [...text].map((character) => ({ character, word, look: looks(character) })),
  );
  const shown = [...reading].map((character) => ({ character, look: looks(character) }));
  // A true match outweighs a mended one, so that mending never displaces it.
  const gain = (i: number, j: number) =>
    said[i].look === shown[j].look ? 3 : isMisMapped(said[i].character, shown[j].character) ? 1 : -Infinity;
  const best = Array.from({ length: said.length + 1 }, () => new Int32Array(shown.length + 1));
  for (let i = said.length - 1; i >= 0; i--) {
    for (let j = shown.length - 1; j >= 0; j--) {
      best[i][j] = Math.max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + gain(i, j));
    }
  }

  const [mended, confirmed] = [words.map(() => ''), words.map(() => false)];
  let matches = 0;
  for (let i = 0, j = 0; i < said.length;) {
    const { character, word, look } = said[i];
    if (j < shown.length && best[i][j] === best[i + 1][j + 1] + gain(i, j)) {
      mended[word] += look === shown[j].look ? character : shown[j].character;
      confirmed[word] = true;
      [matches, i, j] = [matches + 1, i + 1, j + 1];
    } else if (j < shown.length && best[i][j] === best[i][j + 1]) j++;
    else {
      mended[word] += character;
      i++;
    }
  }
  return { agreement: matches / Math.max(1, said.length), mended, confirmed };
}
