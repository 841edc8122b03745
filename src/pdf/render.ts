import type { Matrix } from '../core/geometry';
import { LIMITS } from '../core/limits';
import type { Pixels } from '../core/pixels';
import { createSurface } from '../core/surface';
import { paint, type LoadedPage } from './load-page';
import type { Pdf } from './open-pdf';

/** The longest side that every browser allows a canvas. */
const MAX_SIDE = 16384;

/** The largest scale, up to `scale`, at which `width` by `height` stays within the limits. */
export function limitScale(scale: number, width: number, height: number): number {
  return Math.min(scale, Math.sqrt(LIMITS.cropPixels / (width * height)), MAX_SIDE / Math.max(width, height));
}

/** `toPixels` maps the page's points to the result. */
export async function renderPixels(page: LoadedPage, toPixels: Matrix, width: number, height: number): Promise<Pixels> {
  const { canvas, context } = createSurface(width, height);
  await paint(page.proxy, canvas, toPixels);
  const { data } = context.getImageData(0, 0, width, height);
  canvas.width = 0;
  return { width, height, data };
}

/** The whole page, `pixelWidth` wide if the limits allow. `width` and `height` are its size in points. */
export function renderPage(
  pdf: Pdf,
  page: number,
  pixelWidth: number,
): Promise<{ canvas: OffscreenCanvas; width: number; height: number }> {
  return pdf.withPage(page, async ({ proxy, content: { width, height } }) => {
    const scale = limitScale(pixelWidth / width, width, height);
    const { canvas } = createSurface(width * scale, height * scale);
    await paint(proxy, canvas, [canvas.width / width, 0, 0, canvas.height / height, 0, 0]);
    return { canvas, width, height };
  });
}
