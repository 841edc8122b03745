import { compose, mapQuad } from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import type { TextLine } from '../../../record/schema.ts';
import type { Tesseract } from '../../tesseract.ts';
import type { Band } from '../band.ts';
import { cutLine, type Layout } from './line-image.ts';
import { lineOf } from '../lines.ts';
import { median, quantile } from '../../../core/statistics.ts';

const LAYOUT: Layout = { height: 40, inkHeight: 30, endMargin: 6 };
const BORDER = 10;

/** Reads one line with tesseract.js, which wants it level, black on white, and bordered. */
export async function readWithTesseract(pixels: Pixels, band: Band, tesseract: Tesseract): Promise<TextLine | null> {
  const { values, toPicture, ...cut } = cutLine(pixels, band, LAYOUT);
  const [width, height] = [cut.width + 2 * BORDER, cut.height + 2 * BORDER];
  const [ground, ink] = [median(values), quantile(values, 0.99)];
  if (ink <= ground) return null;
  const page = new Uint8ClampedArray(width * height).fill(255);
  for (let y = 0; y < cut.height; y++) {
    for (let x = 0; x < cut.width; x++) {
      page[(y + BORDER) * width + x + BORDER] = (255 * (ink - values[y * cut.width + x])) / (ink - ground);
    }
  }
  const lines = await tesseract({ width, height, data: new Uint8Array(page.buffer) }, 'line');
  const fromPage = compose(toPicture, [1, 0, 0, 1, -BORDER, -BORDER]);
  const words = lines.flatMap((line) => line.words).map(({ text, quad }) => ({ text, quad: mapQuad(fromPage, quad) }));
  return words.length > 0 ? lineOf(words, Math.min(...lines.map(({ confidence }) => confidence)), 'ocr') : null;
}
