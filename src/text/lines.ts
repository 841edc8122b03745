import type { TextLine, Word } from '../core/record';
import { bandAround, bandOfQuad, coincide, quadOfBand } from './band';

const SAME_SIZE = 0.25;

/** The line that these words make, in this order. */
export function lineOf(words: Word[], confidence: number, source: TextLine['source']): TextLine {
  const corners = words.flatMap(({ quad }) => quad);
  const quad = quadOfBand(bandAround(corners, bandOfQuad(words[0].quad).angle));
  return { text: words.map(({ text }) => text).join(' '), quad, confidence, source, words };
}

/** Lone dashes, stars and crosses cannot be told from plot marks, so they do not count. */
export const isWording = (text: string): boolean => /[\p{L}\p{N}%]/u.test(text);

/** The confidence for every three characters, which unlike a whole line's does not fall with its length. */
export const legibility = (line: TextLine | null) => (line ? line.confidence ** Math.min(1, 3 / line.text.length) : 0);

/** For choosing between readings of one place: a part may be read more surely than the whole, but says less. */
export const worthOf = (line: TextLine | null) => Math.sqrt(line?.text.length ?? 0) * legibility(line);

/** Of lines in one place that are `alike`, keeps the worthiest. */
export function withoutRepeats(
  lines: TextLine[],
  alike: (a: TextLine, b: TextLine) => boolean = () => true,
): TextLine[] {
  const ranked = lines
    .map((line) => ({ line, band: bandOfQuad(line.quad) }))
    .sort((a, b) => worthOf(b.line) - worthOf(a.line));
  const kept: typeof ranked = [];
  for (const next of ranked) {
    if (!kept.some(({ line, band }) => coincide(band, next.band) && alike(line, next.line))) kept.push(next);
  }
  return kept.map(({ line }) => line);
}

/** An open plot marker looks exactly like an O, so a lone one counts only among other letters of its size. */
export function withoutRings(lines: TextLine[]): TextLine[] {
  const isRing = ({ text }: TextLine) => /^[Oo]$/u.test(text);
  const heightOf = ({ quad }: TextLine) => bandOfQuad(quad).height;
  const letters = lines.filter((line) => /^[A-Z][A-Z\d]{0,3}$/u.test(line.text) && !isRing(line)).map(heightOf);
  const hasCompany = (line: TextLine) => letters.some((height) => Math.abs(height / heightOf(line) - 1) < SAME_SIZE);
  return lines.filter((line) => !isRing(line) || hasCompany(line));
}

/** Row by row from the top, and left to right within a row. */
export function inReadingOrder(lines: TextLine[]): TextLine[] {
  const placed = lines
    .map((line) => ({ line, ...bandOfQuad(line.quad), row: 0 }))
    .sort((a, b) => a.centre[1] - b.centre[1]);
  let first = placed[0];
  for (const next of placed) {
    if (next.centre[1] - first.centre[1] > Math.min(first.height, next.height) / 2) first = next;
    next.row = first.centre[1];
  }
  return placed.sort((a, b) => a.row - b.row || a.centre[0] - b.centre[0]).map(({ line }) => line);
}
