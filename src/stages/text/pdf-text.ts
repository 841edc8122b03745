/** Joins the PDF's own text with what was read: visible PDF characters win, and OCR fills in the rest. */
import type { Crop } from '../../sources/crop.ts';
import { MARKERS, UNKNOWN } from '../../sources/pdf/text/glyphs/alphabet.ts';
import { boundsOf, shareInside } from '../../core/geometry.ts';
import type { Pixels } from '../../core/pixels.ts';
import type { TextLine, Word } from '../../record/schema.ts';
import { type Band, bandOfQuad, boundsAlong, coincide, shareOn } from './band.ts';
import { type Heatmap, SPOT } from './locating/heatmap.ts';
import { cutLine, type Layout } from './reading/line-image.ts';
import { isWording, lineOf, withoutRepeats } from './lines.ts';
import { compareSpelling } from './spelling.ts';
import { median } from '../../core/statistics.ts';

/** The share of a PDF line's characters that a reading must confirm. */
const CONFIRMED = 0.5;
/** A reading this sure that says something else shows the PDF's line to be covered, or its font scrambled. */
const CONTRADICTING = 0.9;
/** A reading this sure may fill in single characters. */
const MENDING = 0.6;
/** Where drawn artwork has live text, a small reading like this is error bars, arrows or markers. */
const MARK_LIKE = /^(?:[DIOTUlo]+|(\d)\1{3,})$/u;

/** Some programs draw a plot's points with a font. */
const PLOT_MARKS = new RegExp(`^[${MARKERS}${UNKNOWN}]*$`);

// What an unread word must look like to count as visible.
const GLANCE: Layout = { height: 16, inkHeight: 16, endMargin: 0 };
const LEAST_CONTRAST = 3;
const LEAST_HEAT = 0.2;
const LEAST_PLAIN_GROUND = 0.4;

interface ReadWord extends Word {
  band: Band;
  confidence: number;
}

export function withPdfText(read: TextLine[], { pdfText, pixels, pictures }: Crop, heatmap: Heatmap): TextLine[] {
  const readLines = read.map(({ words, confidence }) =>
    words.map((word): ReadWord => ({ ...word, confidence, band: bandOfQuad(word.quad) })),
  );
  const readWords = readLines.flat();
  const visible = withoutRepeats(pdfText, (a, b) => a.text === b.text).flatMap((line) => {
    const words = visibleWords(line, readWords, (word) => showsInk(word, pixels, heatmap));
    if (words.every(({ text }) => PLOT_MARKS.test(text))) return [];
    const whole = lineOf(words, line.confidence, 'pdf');
    return words.length === line.words.length ? { ...whole, quad: line.quad } : whole;
  });

  const covers = visible.flatMap(({ words }) => words.map(({ quad }) => bandOfQuad(quad)));
  const isTold = ({ band }: ReadWord) => covers.reduce((sum, cover) => sum + shareOn(band, cover), 0) > 0.4;
  const rest = readLines.flatMap((words, i) => {
    const untold = words.filter((word) => !isTold(word)).map(({ text, quad }) => ({ text, quad }));
    return untold.some(({ text }) => isWording(text)) ? lineOf(untold, read[i].confidence, 'ocr') : [];
  });
  const usualHeight = median(covers.map(({ height }) => height));
  const isMark = ({ text, quad }: TextLine) =>
    MARK_LIKE.test(text) &&
    bandOfQuad(quad).height < usualHeight &&
    pictures?.every((picture) => shareInside(boundsOf(quad), picture) < 0.5);
  return [...visible, ...rest.filter((line) => !isMark(line))];
}

function visibleWords(line: TextLine, readWords: ReadWord[], inked: (word: Word) => boolean): Word[] {
  const band = bandOfQuad(line.quad);
  const place = (word: ReadWord) => boundsAlong(band, [word.band.centre])[0];
  const seen = readWords.filter((word) => coincide(word.band, band)).sort((a, b) => place(a) - place(b));
  const confidence = seen.length > 0 ? Math.min(...seen.map((word) => word.confidence)) : 0;
  const { agreement, mended, confirmed } = compareSpelling(
    line.words.map(({ text }) => text),
    seen.map(({ text }) => text),
  );
  const isConfirmed = agreement >= CONFIRMED;
  const isParallel = seen.every((word) => Math.cos(word.band.angle - band.angle) > 0.9);
  if (!isConfirmed && confidence >= CONTRADICTING && isParallel && isWording(line.text)) return [];
  return line.words.flatMap((word, i) => {
    const spelt = isConfirmed && confidence >= MENDING ? mended[i] : word.text;
    // Formula editors write italics as characters of their own, which no search would match.
    const text = spelt.replace(/[\u{1D400}-\u{1D7FF}]/gu, (letter) => letter.normalize('NFKC'));
    return (isConfirmed && confirmed[i]) || inked(word) ? { ...word, text } : [];
  });
}

/** Whether something is drawn where the word should be, and is not merely a picture laid over it. */
function showsInk({ quad }: Word, pixels: Pixels, { cores, width, scale }: Heatmap): boolean {
  const band = bandOfQuad(quad);
  if (band.height === 0 || band.length === 0) return false;
  const { values, contrast } = cutLine(pixels, band, GLANCE);
  if (contrast < LEAST_CONTRAST) return false;
  const ground = median(values);
  if (values.filter((value) => Math.abs(value - ground) < 0.1).length >= LEAST_PLAIN_GROUND * values.length)
    return true;
  const [x0, y0, x1, y1] = boundsOf(quad).map((side) => Math.max(0, Math.round((side * scale) / SPOT)));
  for (let y = y0; y < y1; y++) {
    if (cores.subarray(y * width + x0, y * width + Math.min(x1, width)).some((heat) => heat >= LEAST_HEAT)) return true;
  }
  return false;
}
