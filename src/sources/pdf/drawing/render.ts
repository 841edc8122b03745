import { grow, invert, mapBox, type Matrix } from '../../../core/geometry.ts';
import { LIMITS } from '../../../core/limits.ts';
import { createSurface, limitScale, type Surface } from '../../../core/surface.ts';
import { DAMAGED_PICTURE } from '../../crop.ts';
import type { DeferredPicture } from '../parser/deferred-pictures.ts';
import type { LoadedPage } from '../load-page.ts';
import type { Pdf } from '../open-pdf.ts';
import { halve } from './halving.ts';
import { paint } from './paint.ts';

const WARNINGS = {
  damaged: DAMAGED_PICTURE,
  tooLarge: `A picture on this page is past the limit of ${LIMITS.picturePixels / 1e6} million pixels and is left blank.`,
  tooMany: `The pictures on this page are past the limit of ${LIMITS.drawnPixels / 1e6} million pixels together. Some are left blank.`,
};

export interface Rendering extends Surface {
  /** About the pictures in it that are damaged or left blank. */
  warnings: string[];
}

/** `toPixels` maps the page's points to the result. Only the pictures that show in it are decoded. */
export async function render(page: LoadedPage, toPixels: Matrix, width: number, height: number): Promise<Rendering> {
  const outside = page.reaches.outside(mapBox(invert(toPixels), grow([0, 0, width, height], 1)));
  const shown = [...page.pictures].filter(([name]) => !outside.pictures.has(name));
  const warnings = await decodeWithinLimits(shown.map(([, picture]) => picture));
  const surface = createSurface(width, height);
  const scale = Math.max(Math.hypot(toPixels[0], toPixels[1]), Math.hypot(toPixels[2], toPixels[3]));
  const halved = shown.map(([name, picture]) =>
    picture && (page.reaches.densities.get(name) ?? 0) > 2 * scale ? halve(picture) : undefined,
  );
  await paint(page.proxy, surface.canvas, toPixels, (operator) => !outside.operators.has(operator)).finally(() =>
    halved.forEach((restore) => restore?.()),
  );
  return { ...surface, warnings };
}

async function decodeWithinLimits(pictures: (DeferredPicture | null)[]): Promise<string[]> {
  const warnings = new Set<string>();
  let room = LIMITS.drawnPixels;
  for (const picture of pictures) {
    const pixels = picture?.pixels ?? 0;
    if (pixels > LIMITS.picturePixels) warnings.add(WARNINGS.tooLarge);
    else if ((room -= pixels) < 0) warnings.add(WARNINGS.tooMany);
    else {
      await picture?.decode();
      if (!picture || picture.isDamaged) warnings.add(WARNINGS.damaged);
    }
  }
  return [...warnings];
}

/** The whole page, `pixelWidth` wide if the limits allow. `width` and `height` are its size in points. */
export function renderPage(
  pdf: Pdf,
  page: number,
  pixelWidth: number,
): Promise<{ canvas: OffscreenCanvas; width: number; height: number }> {
  return pdf.withPage(page, async (loaded) => {
    const { width, height } = loaded.content;
    const scale = limitScale(pixelWidth / width, width, height);
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * scale)));
    const { canvas } = await render(loaded, [across / width, 0, 0, down / height, 0, 0], across, down);
    return { canvas, width, height };
  });
}
