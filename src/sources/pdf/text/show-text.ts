import { compose, containsPoint, mapPoint, type Box, type Matrix } from '../../../core/geometry.ts';
import type { ParsedGlyph } from '../parser/internals.ts';
import { AS_DECLARED, type FontReader, type FontReaders } from './glyphs/font-readers.ts';
import type { Pen, RunBuilder } from './run-builder.ts';

/** In ems, more than even a tall bracket reaches from the pen. */
const OVERHANG = 3;
/** From this rendering mode up, text also clips what follows. */
const CLIPPING_MODES = 4;
const EVERYWHERE: Box = [-Infinity, -Infinity, Infinity, Infinity];

/** The parts of pdf.js's font object that place its glyphs. A font that failed to load has none of them. */
export interface PdfFont {
  name?: string;
  loadedName?: string;
  fontMatrix?: number[];
  vertical?: boolean;
  isType3Font?: boolean;
}

export type Glyph = ParsedGlyph;

export interface Font {
  name: string;
  /** From glyph widths to ems. */
  unit: number;
  vertical: boolean;
  /** A Type 3 font's glyphs are drawings of any size. */
  isFreehand: boolean;
  /** Set when its first glyph is shown. */
  reader?: FontReader;
}

export interface TextState {
  font: Font;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  mode: number;
  matrix: Matrix;
  /** The pen and the start of its line, in text space. */
  x: number;
  y: number;
  lineX: number;
  lineY: number;
}

/** Many times faster than `Math.hypot`. */
const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** pdf.js decodes each field of a font anew whenever it is read, so they are copied once. */
export function describeFont({ name, loadedName = '', fontMatrix, vertical, isType3Font }: PdfFont): Font {
  const unit = fontMatrix?.[0] ?? 0.001;
  const plainName = (isType3Font || !name ? loadedName : name).replace(/^[A-Z]{6}\+/, '');
  return {
    name: plainName,
    unit,
    vertical: !!vertical,
    isFreehand: !!isType3Font,
  };
}

/**
 * Passes the glyphs that fall inside `clip` to `runs`, and moves the pen on. Numbers among the glyphs are kerns.
 * Returns a box outside which they change nothing.
 */
export function showText(
  glyphs: (Glyph | number)[],
  text: TextState,
  { ctm, clip, visible }: { ctm: Matrix; clip: Box; visible: boolean },
  runs: RunBuilder,
  readerFor: FontReaders,
): Box {
  const { font, fontSize } = text;
  const toPage = compose(ctm, text.matrix);
  // It runs for every few letters, so it takes no array apart: that is slow to run cold, and to compile.
  const { 0: a, 1: b, 2: c, 3: d } = toPage;
  const stepX = font.vertical ? -c : a * text.stretch;
  const stepY = font.vertical ? -d : b * text.stretch;
  const step = lengthOf(stepX, stepY) * Math.sign(fontSize);
  const first = glyphs.find((glyph) => typeof glyph !== 'number');
  // The page's y runs downwards, so upright text has a negative determinant.
  const determinant = a * d - b * c;
  if (first) font.reader ??= readerFor(first, determinant > 0);
  const size = (Math.abs(determinant * fontSize) / lengthOf(a, b)) * (font.reader?.em ?? 1);
  if (!(size > 0) || !step) return EVERYWHERE;

  const pen: Pen = { direction: [stepX / step, stepY / step], font: font.name, size, visible };
  const start = mapPoint(toPage, [text.x, text.y + text.rise]);
  const upX = 0.3 * size * pen.direction[1];
  const upY = -0.3 * size * pen.direction[0];
  // Vertical writing centres its glyphs on the pen's path.
  const originX = start[0] - (font.vertical ? upX : 0);
  const originY = start[1] - (font.vertical ? upY : 0);
  const reader = (visible && font.reader) || AS_DECLARED;
  let along = 0;
  let least = 0;
  let most = 0;
  for (const glyph of glyphs) {
    if (typeof glyph === 'number') {
      along += ((font.vertical ? glyph : -glyph) * fontSize) / 1000;
      continue;
    }
    const advance = (glyph.vmetric && font.vertical ? -glyph.vmetric[0] : glyph.width) * fontSize * font.unit;
    const x = originX + along * stepX;
    const y = originY + along * stepY;
    if (containsPoint(clip, [x + (advance * stepX) / 2 + upX, y + (advance * stepY) / 2 + upY])) {
      runs.add(reader.textOf(glyph), x, y, (reader.widthOf ? reader.widthOf(glyph) * fontSize : advance) * step, pen);
    }
    least = Math.min(least, along);
    most = Math.max(most, along + advance);
    along += advance + text.charSpacing + (glyph.isSpace ? text.wordSpacing : 0);
  }
  if (font.vertical) text.y -= along;
  else text.x += along * text.stretch;
  if (font.isFreehand || fontSize < 0 || text.mode >= CLIPPING_MODES) return EVERYWHERE;
  const reach = OVERHANG * fontSize * lengthOf(lengthOf(a, b), lengthOf(c, d)) * Math.max(1, text.stretch);
  return [
    originX + Math.min(least * stepX, most * stepX) - reach,
    originY + Math.min(least * stepY, most * stepY) - reach,
    originX + Math.max(least * stepX, most * stepX) + reach,
    originY + Math.max(least * stepY, most * stepY) + reach,
  ];
}
