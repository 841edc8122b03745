import {
  boundsOf,
  compose,
  containsPoint,
  grow,
  mapPoint,
  type Box,
  type Matrix,
  type Point,
} from '../../../core/geometry.ts';
import { glyphText } from './glyph-text.ts';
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
  bbox?: number[];
  vertical?: boolean;
  isType3Font?: boolean;
}

export interface Glyph {
  unicode: string;
  width: number;
  isSpace: boolean;
  vmetric?: number[];
}

export interface Font {
  name: string;
  /** From glyph widths to ems. */
  unit: number;
  /** The height of its letters at size 1, which a Type 3 font is free to choose. */
  em: number;
  vertical: boolean;
  /** A Type 3 font's glyphs are drawings of any size. */
  isFreehand: boolean;
  texts: Map<string, string>;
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

/** pdf.js decodes each field of a font anew whenever it is read, so they are copied once. */
export function describeFont({ name, loadedName = '', fontMatrix, bbox, vertical, isType3Font }: PdfFont): Font {
  const unit = fontMatrix?.[0] ?? 0.001;
  const em = (isType3Font && bbox && fontMatrix && Math.abs((bbox[3] - bbox[1]) * fontMatrix[3])) || 1;
  const plainName = (isType3Font || !name ? loadedName : name).replace(/^[A-Z]{6}\+/, '');
  return {
    name: plainName,
    unit,
    em: em > 0.5 && em < 2 ? 1 : em,
    vertical: !!vertical,
    isFreehand: !!isType3Font,
    texts: new Map(),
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
): Box {
  const { font, fontSize } = text;
  const toPage = compose(ctm, text.matrix);
  const [a, b, c, d] = toPage;
  const [stepX, stepY] = font.vertical ? [-c, -d] : [a * text.stretch, b * text.stretch];
  const step = Math.hypot(stepX, stepY) * Math.sign(fontSize);
  const size = (Math.abs((a * d - b * c) * fontSize) / Math.hypot(a, b)) * font.em;
  if (!(size > 0) || !step) return EVERYWHERE;

  const pen: Pen = { direction: [stepX / step, stepY / step], font: font.name, size, visible };
  const [x0, y0] = mapPoint(toPage, [text.x, text.y + text.rise]);
  const [upX, upY] = [0.3 * size * pen.direction[1], -0.3 * size * pen.direction[0]];
  // Vertical writing centres its glyphs on the pen's path.
  const [originX, originY] = font.vertical ? [x0 - upX, y0 - upY] : [x0, y0];
  let [along, least, most] = [0, 0, 0];
  for (const glyph of glyphs) {
    if (typeof glyph === 'number') {
      along += ((font.vertical ? glyph : -glyph) * fontSize) / 1000;
      continue;
    }
    const advance = (glyph.vmetric && font.vertical ? -glyph.vmetric[0] : glyph.width) * fontSize * font.unit;
    const [x, y] = [originX + along * stepX, originY + along * stepY];
    if (containsPoint(clip, [x + (advance * stepX) / 2 + upX, y + (advance * stepY) / 2 + upY])) {
      let characters = font.texts.get(glyph.unicode);
      if (characters === undefined) font.texts.set(glyph.unicode, (characters = glyphText(glyph.unicode, font.name)));
      runs.add(characters, x, y, advance * step, pen);
    }
    least = Math.min(least, along);
    most = Math.max(most, along + advance);
    along += advance + text.charSpacing + (glyph.isSpace ? text.wordSpacing : 0);
  }
  if (font.vertical) text.y -= along;
  else text.x += along * text.stretch;
  if (font.isFreehand || fontSize < 0 || text.mode >= CLIPPING_MODES) return EVERYWHERE;
  const ends = [least, most].map((at): Point => [originX + at * stepX, originY + at * stepY]);
  return grow(boundsOf(ends), OVERHANG * fontSize * Math.hypot(a, b, c, d) * Math.max(1, text.stretch));
}
