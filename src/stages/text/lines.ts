import type { TextLine, Word } from '../../record/schema.ts';
import { bandAround, bandOfQuad, coincide, quadOfBand } from './band.ts';

const SAME_SIZE = 0.25;
const RING = /^[Oo]$/u;
const MARKER = /^[OoΔXxHIT]$/u;
/** Slanted or upright strokes side by side, as drawings mark a surface. */
const HATCHING = /^([7Il])\1{4,}$/u;
const ATOMS = /^(?:N|(?:[CHNOP]\d?){2,5})$/u;
const MANY_MARKERS = 5;
const MANY_LETTERS = 3;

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

/**
 * Plot markers and error bars look exactly like some letters. A ring, or any such letter that recurs as markers do,
 * counts only among atoms or other lone letters of its size.
 */
export function withoutMarkers(lines: TextLine[]): TextLine[] {
  const heightOf = ({ quad }: TextLine) => bandOfQuad(quad).height;
  const isSuspect = ({ text }: TextLine) =>
    RING.test(text) || (MARKER.test(text) && lines.filter((line) => line.text === text).length >= MANY_MARKERS);
  const hasCompany = (line: TextLine) => {
    const peers = lines
      .filter((other) => !MARKER.test(other.text) && Math.abs(heightOf(other) / heightOf(line) - 1) < SAME_SIZE)
      .map(({ text }) => text);
    const letters = new Set(peers.filter((text) => /^[A-Z]$/u.test(text)));
    return letters.size >= MANY_LETTERS || peers.some((text) => ATOMS.test(text));
  };
  return lines.filter((line) => !HATCHING.test(line.text) && (!isSuspect(line) || hasCompany(line)));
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
