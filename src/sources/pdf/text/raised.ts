/** Writes what is set above the line: exponents, charges, mass numbers and citation numbers become Unicode superscripts. */
import { commonest } from '../../../core/collections.ts';
import { toSuperscript } from '../../../core/superscripts.ts';

/** A stretch of a word at one size and height. Baselines are measured downwards. */
export interface Piece {
  text: string;
  baseline: number;
  size: number;
}

/** In ems of the line: how far a superscript stands above it at the least, if it is smaller and if it is not. */
const RISE = { smaller: 0.15, sameSize: 0.28 };
const SMALLER = 0.92;
/** Raised letters stay as they are, and so does a genotype such as −/−, since Unicode could raise only a part of them. */
const NUMERIC = /^[\d+−‐‑‒–().*†‡§¶n-]+$/;

export function isRaised({ baseline, size }: Omit<Piece, 'text'>, line: Omit<Piece, 'text'>): boolean {
  return line.baseline - baseline > (size < SMALLER * line.size ? RISE.smaller : RISE.sameSize) * line.size;
}

/** What a raised stretch reads as, before the text `after`. A line break parts its words. */
export function raisedText(text: string, after = ''): string {
  const isDegree = /^[∘◦○]\n?$/.test(text) || (/^[oO0]\n?$/.test(text) && /^[CFNSEW]\b/.test(after));
  if (isDegree) return `°${text.slice(1)}`;
  return text.includes('/')
    ? text
    : text.replace(/[^,\n]+/g, (part) => (NUMERIC.test(part) ? toSuperscript(part) : part));
}

/** The size and baseline of the most text. A large bracket or symbol does not set them, and neither does a long superscript. */
function lineOf(pieces: Piece[]): Piece {
  const [first] = pieces;
  const worded = pieces.filter(({ text }) => /[\p{L}\p{N})\]]/u.test(text));
  const largest = worded.reduce((most, { size }) => Math.max(most, size), 0);
  const full = worded.filter(({ size }) => size > SMALLER * largest);
  const levelOf = ({ baseline }: Piece): number => Math.round((10 * (baseline - first.baseline)) / largest);
  const level = commonest(full, levelOf, ({ text }) => text.length);
  return full.find((piece) => levelOf(piece) === level) ?? first;
}

/** The text of each word of a run. A raised stretch may span words, as "+/ +" and "1, 2" do. */
export function spell(words: Piece[][]): string[] {
  const { size, baseline } = words[0][0];
  const isLevel = (pieces: Piece[]): boolean =>
    pieces.length === 1 && pieces[0].size === size && pieces[0].baseline === baseline;
  if (words.every(isLevel)) return words.map((pieces) => pieces[0].text);

  const line = lineOf(words.flat());
  const stretches: { text: string; raised: boolean }[] = [];
  for (const [i, pieces] of words.entries()) {
    for (const [j, piece] of pieces.entries()) {
      const raised = isRaised(piece, line);
      const last = stretches.at(-1);
      if (last && i && !j) last.text += '\n';
      if (last?.raised === raised) last.text += piece.text;
      else stretches.push({ text: piece.text, raised });
    }
  }
  return stretches
    .map(({ text, raised }, i) => (raised ? raisedText(text, stretches[i + 1]?.text) : text))
    .join('')
    .split('\n');
}
