/** Picks out of a figure's text the letters that may label its panels. */
import { boundsOf, height, type Box } from '../../../core/geometry.ts';
import type { TextLine } from '../../../record/schema.ts';
import { median, quantile } from '../../../core/statistics.ts';
import { runFromA } from '../captions/caption-markers.ts';

const LABEL = /^([([]?)([A-Za-z])([′'’°1i]?)([)\].:]?)$/;
/** Letters whose two cases look alike, so that a reader may give either. */
const CASELESS = /[ckopsuvwxz]/i;
/** What a lone letter is misread as. */
const LOOKALIKES: Record<string, string> = { '8': 'B', '6': 'b', '9': 'g', l: 'I', '|': 'I' };

const WEIGHTS = { bracketed: 1, alone: 0.9, bracketedOpening: 0.9, opening: 0.55, lookalike: 0.4, otherCase: 0.6 };
/** Labels are seldom smaller than the other text, and are alike in size; ascenders and descenders explain this ratio. */
export const SIZE_TOLERANCE = 0.65;
/** The share of its weight that a letter loses when read with no confidence. */
const DOUBT = 0.4;
const MOST_PER_LETTER = 4;

/** A letter of more weight is printed as labels are. */
export const PLAIN_WEIGHT = 0.8;

export interface Letter {
  /** Null for a glyph that was not read. */
  letter: string | null;
  box: Box;
  /** With the title that follows it, if any. */
  line: Box;
  /** From 0 to 1: how much it looks like a panel's label, wherever it stands. */
  weight: number;
}

export interface Lettering {
  /** The letters that the figure may have, from A on. */
  alphabet: string[];
  candidates: Letter[];
  /** What is printed for each letter of the alphabet, if that only stands in for it. */
  labels?: string[];
}

/** The readings worth trying: capitals, small letters, or, with none read, only the letters `named` in the caption. */
export function findLetterings(text: TextLine[], named: string[]): Lettering[] {
  const sizes = text.map((line) => height(boundsOf(line.quad)));
  const read = text.flatMap((line) =>
    lettersIn(line).map((found) => ({
      ...found,
      weight: found.weight * (1 - DOUBT * (1 - line.confidence)),
      isTypeset: line.source === 'pdf',
    })),
  );
  const cases = [(letter: string) => letter.toUpperCase(), (letter: string) => letter.toLowerCase()];
  return cases.flatMap((toCase) => {
    const inCase = read
      .filter(({ letter }) => toCase(letter) === letter || CASELESS.test(letter))
      .map((found) => ({ ...found, letter: toCase(found.letter) }));
    const alphabet = runFromA([...inCase.map(({ letter }) => letter), ...named.map(toCase)], 1);
    const candidates = weighBySize(
      preferTypeset(
        inCase.filter(({ letter }) => alphabet.includes(letter)),
        alphabet,
      ),
      quantile(sizes, 0.25),
    );
    const isCaptionCase = named.length > 0 && toCase(named[0]) === named[0];
    if (alphabet.length < 2 || (candidates.length === 0 && !isCaptionCase)) return [];
    // Typesetters often print a caption's letters in the journal's case, whichever the artwork has.
    const isRivalled = !isCaptionCase && read.some(({ letter }) => named.includes(letter) && !CASELESS.test(letter));
    const trust = isRivalled ? WEIGHTS.otherCase : 1;
    return [{ alphabet, candidates: candidates.map((found) => ({ ...found, weight: found.weight * trust })) }];
  });
}

/** Where the PDF typesets the whole alphabet plainly, a letter read from the pixels is part of the artwork. */
function preferTypeset(letters: (Letter & { isTypeset: boolean })[], alphabet: string[]): Letter[] {
  const typeset = letters.filter(({ isTypeset }) => isTypeset);
  const isPlain = (letter: string) => typeset.some((it) => it.letter === letter && it.weight > PLAIN_WEIGHT);
  return alphabet.every(isPlain) ? typeset : letters;
}

function lettersIn({ text, quad, words }: TextLine): (Letter & { letter: string })[] {
  const line = boundsOf(quad);
  const pieces = words.length > 0 ? words : [{ text, quad }];
  const whole = text.replace(/\s/g, '');
  const lookalike = whole.replace(
    /^([([]?)(.)([)\]]?)$/,
    (_, open: string, sign: string, close: string) => open + (LOOKALIKES[sign] ?? sign) + close,
  );
  const alone = LABEL.exec(lookalike);
  if (alone) {
    const weight = alone[4] ? WEIGHTS.bracketed : lookalike === whole ? WEIGHTS.alone : WEIGHTS.lookalike;
    return [{ letter: alone[2], box: line, line, weight }];
  }
  return pieces.flatMap((word, i) => {
    const label = LABEL.exec(word.text);
    const box = boundsOf(word.quad);
    if (!label || (i > 0 && i < pieces.length - 1)) return [];
    if (i > 0) return [{ letter: label[2], box, line: box, weight: WEIGHTS.lookalike }];
    return [{ letter: label[2], box, line, weight: label[4] ? WEIGHTS.bracketedOpening : WEIGHTS.opening }];
  });
}

function weighBySize(letters: Letter[], smallText: number): Letter[] {
  const kinds = [...Map.groupBy(letters, ({ letter }) => letter).values()];
  const tallest = kinds.map((same) => Math.max(...same.map(({ box }) => height(box))));
  const usual = Math.max(median(tallest), smallText);
  return kinds.flatMap((same) =>
    same
      .map((found) => ({
        ...found,
        weight: found.weight * Math.min(1, height(found.box) / usual / SIZE_TOLERANCE) ** 2,
      }))
      .sort((a, b) => b.weight * height(b.box) - a.weight * height(a.box))
      .slice(0, MOST_PER_LETTER),
  );
}
