/**
 * To draw a scan of one bit a pixel at less than half its size, pdf.js spreads it over a canvas of 100 MB and then halves
 * that. Here it is halved straight from its bits.
 */
import { ImageKind } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { colourFrom } from '../../../core/colours.ts';
import { coloursOf } from '../../../core/pixels.ts';
import { createSurface } from '../../../core/surface.ts';
import type { DeferredPicture } from '../parser/deferred-pictures.ts';

const LARGE_PIXELS = 4_000_000;
const ROWS_AT_ONCE = 64;
/** What a canvas gives for none to four of four pixels, so that the result is the same. */
const LEVELS = [0, 63, 127, 191, 255];
/** By how many of the four are ink. */
const STENCIL_SHADES = Int32Array.from(LEVELS, (level) => level << 24);
const PAPER_SHADES = Int32Array.from(LEVELS.toReversed(), (level) => colourFrom(level, level, level));
/** By two bits, of which a zero is ink. */
const INK = Uint8Array.of(2, 1, 1, 0);

/** Has the renderer see such a picture at half its size, until the returned function is called. */
export function halve(picture: DeferredPicture): (() => void) | undefined {
  const { width, height, data, kind, isStencil } = picture;
  const isBilevel = isStencil || kind === ImageKind.GRAYSCALE_1BPP;
  if (!isBilevel || !data || width * height < LARGE_PIXELS || data.length < Math.ceil(width / 8) * height) return;
  const bitmap = halved(data, width, height, isStencil ? STENCIL_SHADES : PAPER_SHADES);
  Object.assign(picture, { bitmap, width: bitmap.width, height: bitmap.height });
  return () => {
    bitmap.close();
    Object.assign(picture, { bitmap: undefined, width, height });
  };
}

function halved(bits: ArrayLike<number>, width: number, height: number, shades: Int32Array): ImageBitmap {
  const { canvas, context } = createSurface(Math.ceil(width / 2), Math.ceil(height / 2));
  const strip = context.createImageData(canvas.width, ROWS_AT_ONCE);
  const pixels = coloursOf(strip);
  const [across, down] = [canvas.width, canvas.height];
  const stride = Math.ceil(width / 8);
  for (let top = 0; top < down; top += ROWS_AT_ONCE) {
    for (let y = top, to = 0; y < Math.min(top + ROWS_AT_ONCE, down); y++) {
      const upper = 2 * y * stride;
      const lower = Math.min(2 * y + 1, height - 1) * stride;
      for (let x = 0; x < across; x++) {
        const shift = 6 - 2 * (x & 3);
        pixels[to++] = shades[INK[(bits[upper + (x >> 2)] >> shift) & 3] + INK[(bits[lower + (x >> 2)] >> shift) & 3]];
      }
    }
    context.putImageData(strip, 0, top);
  }
  return canvas.transferToImageBitmap();
}
