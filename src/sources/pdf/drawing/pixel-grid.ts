/** Maps from a page's points to the pixels of a crop. */
import { least } from '../../../core/collections.ts';
import { height, shareInside, width, type Box, type Matrix } from '../../../core/geometry.ts';
import { limitScale } from '../../../core/surface.ts';
import type { Mark } from '../content/content.ts';

/** Pixels per point for text and vector art: 300 dpi. */
export const VECTOR_SCALE = 300 / 72;
/** A picture smaller than this share of the figure, such as an icon or a scale bar, does not set its resolution. */
const MIN_PICTURE_SHARE = 0.02;

/** The sharpest picture falls on whole pixels, so that it is copied and not resampled. */
export function pixelGrid(box: Box, marks: Mark[], hasText: boolean): Matrix {
  const sharpest = sharpestPicture(box, marks);
  const native = Math.max(...(sharpest?.density ?? [0]));
  const hasVectors =
    hasText || !sharpest || marks.some(({ kind, box: own }) => kind !== 'picture' && shareInside(own, box) > 0.5);
  return gridAt(hasVectors ? Math.max(native, VECTOR_SCALE) : native, box, sharpest);
}

/** Of `scale` pixels a point, if the limits allow. At the scale of `picture`, it is that picture's own. */
export function gridAt(wanted: number, box: Box, picture?: Required<Mark>): Matrix {
  const [across, down] = picture?.density ?? [0, 0];
  const scale = limitScale(wanted, width(box), height(box));
  const isNative = scale === Math.max(across, down) && Math.min(across, down) > 0.98 * scale;
  const [x, y] = isNative ? [across, down] : [scale, scale];
  const [left, top] = picture?.box ?? box;
  return [x, 0, 0, y, -left * x, -top * y];
}

export function sharpestPicture(box: Box, marks: Mark[]): Required<Mark> | undefined {
  const pictures = marks.filter((mark): mark is Required<Mark> => mark.density !== undefined);
  const large = pictures.filter((picture) => shareInside(box, picture.box) >= MIN_PICTURE_SHARE);
  const candidates = large.length || pictures.length < marks.length ? large : pictures;
  return least(candidates, ({ density }) => -Math.max(...density));
}
