import { LIMITS } from './limits.ts';

/** The most that Safari on iOS allows a canvas. Other browsers allow sixteen times as much. */
const MAX_CANVAS_PIXELS = 4096 * 4096;

export interface Surface {
  canvas: OffscreenCanvas;
  context: OffscreenCanvasRenderingContext2D;
}

/** A transparent canvas that is kept off the GPU, since its pixels are read back. */
export function createSurface(width: number, height: number): Surface {
  const canvas = new OffscreenCanvas(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('The browser has no memory left for a canvas.');
  return { canvas, context };
}

/** The largest scale, up to `scale`, at which `width` by `height` fits a canvas in every browser. */
export function limitScale(scale: number, width: number, height: number): number {
  return Math.min(scale, Math.sqrt(LIMITS.cropPixels / (width * height)), LIMITS.cropSide / Math.max(width, height));
}

let hasLargeCanvases: boolean | undefined;

/** `pixels`, or fewer where this browser has no canvas that large. */
export function limitCanvasPixels(pixels: number): number {
  // Only drawing tells, which is slow, so the browsers that are known to have them are spared it.
  hasLargeCanvases ??= /(Chrome|Firefox)\//.test(navigator.userAgent) || canDrawOnLargeCanvas();
  return hasLargeCanvases ? pixels : Math.min(pixels, MAX_CANVAS_PIXELS);
}

function canDrawOnLargeCanvas(): boolean {
  try {
    const { canvas, context } = createSurface(4096, MAX_CANVAS_PIXELS / 4096 + 1);
    context.fillRect(0, 0, 1, 1);
    const [, , , opacity] = context.getImageData(0, 0, 1, 1).data;
    canvas.width = 0;
    return opacity > 0;
  } catch {
    return false;
  }
}
