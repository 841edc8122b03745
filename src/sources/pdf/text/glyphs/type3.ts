/** The glyphs of a Type 3 font, which are small drawings or bitmaps at a scale of the font's own choosing. */
import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { compose, type Matrix } from '../../../../core/geometry.ts';
import { median } from '../../../../core/statistics.ts';
import type { ParsedFont } from '../../parser/internals.ts';
import {
  contoursOf,
  contoursOfBitmap,
  holesReversed,
  inkOf,
  transformed,
  type Contour,
  type Outline,
} from './outline.ts';

/** A larger bitmap is a picture, and no letter. */
const MAX_BITMAP_PIXELS = 250_000;
const FILLS: number[] = [OPS.fill, OPS.eoFill, OPS.rawFillPath];
const PAINTS_OTHERWISE: number[] = [
  OPS.showText,
  OPS.paintImageXObject,
  OPS.paintInlineImageXObject,
  OPS.shadingFill,
  OPS.paintFormXObjectBegin,
];
/** In ems, how high a font's tall letters reach, a little more than the width of its usual one, and the room after it. */
const USUAL = { reach: 0.72, advance: 0.6, bearing: 0.05 };
const GLYPHS_MEASURED = 40;
const ENOUGH_GLYPHS = 8;

/** In text space. Null for a glyph that is more than filled shapes. */
function type3Contours(font: ParsedFont, code: number): Contour[] | null {
  const { fnArray = [], argsArray = [] } =
    font.charProcOperatorList?.get(font._charToGlyph(code).operatorListId ?? '') ?? {};
  const shapes: Contour[][] = [];
  const saved: Matrix[] = [];
  let matrix = font.fontMatrix as Matrix;
  for (const [i, operator] of fnArray.entries()) {
    const args = argsArray[i];
    if (operator === OPS.save) saved.push(matrix);
    else if (operator === OPS.restore) matrix = saved.pop() ?? matrix;
    else if (operator === OPS.transform) matrix = compose(matrix, args as Matrix);
    else if (operator === OPS.paintSolidColorImageMask) shapes.push(transformed([[0, 0, 1, 0, 1, 1, 0, 1]], matrix));
    else if (operator === OPS.paintImageMaskXObject) {
      const { width, height, data } = args[0] as { width: number; height: number; data: Uint8Array };
      if (width * height > MAX_BITMAP_PIXELS) return null;
      const isInk = (x: number, y: number): boolean => !(data[y * Math.ceil(width / 8) + (x >> 3)] & (128 >> (x & 7)));
      const fromPixels = compose(matrix, [1 / width, 0, 0, -1 / height, 0, 1]);
      shapes.push(transformed(contoursOfBitmap(width, height, isInk), fromPixels));
    } else if (operator === OPS.constructPath) {
      const [painter, [path]] = args as [number, [Float32Array | null]];
      if (painter === OPS.endPath || !path) continue;
      if (!FILLS.includes(painter)) return null;
      const contours = contoursOf(path, matrix);
      shapes.push(painter === OPS.eoFill ? holesReversed(contours) : contours);
    } else if (PAINTS_OTHERWISE.includes(operator)) return null;
  }
  return shapes.flat();
}

export interface Type3Frame {
  /** The height of an em at size 1. */
  em: number;
  /** From text space to ems above the baseline. */
  toEms: Matrix;
  /** Some fonts state made-up widths, and leave it to the page to place each glyph. */
  hasWidths: boolean;
}

/** Measured on the glyphs themselves, since the bounds that a font states are often made up. */
export function type3Frame(font: ParsedFont, isMirrored: boolean): Type3Frame {
  const up = isMirrored ? -1 : 1;
  const codes = [...font.differences.keys()].slice(0, GLYPHS_MEASURED);
  const boxes = codes.flatMap((code) => {
    const contours = type3Contours(font, code);
    return contours?.length ? [inkOf(transformed(contours, [1, 0, 0, up, 0, 0]))] : [];
  });
  const baseline = boxes.length < ENOUGH_GLYPHS ? 0 : median(boxes.map(([, bottom]) => bottom));
  const reach = Math.max(0, ...boxes.map(([, , , top]) => top - baseline));
  const advance = median(codes.map((code) => Math.abs(advanceOf(font, code)))) || 0;
  const inked = median(boxes.map(([, , right]) => right));
  const hasWidths = !(advance < 0.5 * inked || (boxes.length >= ENOUGH_GLYPHS && advance > 1.6 * inked));
  const measured = Math.max(reach / USUAL.reach, hasWidths ? advance / USUAL.advance : 0);
  const em = !measured || (measured > 0.3 && measured < 2.5) ? 1 : measured;
  return { em, toEms: [1 / em, 0, 0, up / em, 0, -baseline / em], hasWidths };
}

export function drawnOutline(font: ParsedFont, code: number, { em, toEms, hasWidths }: Type3Frame): Outline | null {
  const drawn = type3Contours(font, code);
  if (!drawn) return null;
  const contours = transformed(drawn, toEms);
  return {
    contours,
    advance: hasWidths ? advanceOf(font, code) / em : Math.max(0, inkOf(contours)[2] + USUAL.bearing),
  };
}

export const advanceOf = (font: ParsedFont, code: number): number =>
  font._charToGlyph(code).width * (font.fontMatrix?.[0] ?? 0.001);
