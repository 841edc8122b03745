import { resample, type Pixels } from '../../../core/pixels.ts';

/** Every figure is measured with its longer side at this many pixels, so that its resolution does not matter. */
export const WORKING_SIDE = 512;

export function workingCopy(pixels: Pixels): Pixels {
  const { width, height } = pixels;
  const scaled = (side: number): number => Math.max(1, Math.round((side * WORKING_SIDE) / Math.max(width, height)));
  return resample(pixels, [0, 0, width, height], scaled(width), scaled(height));
}
