import { blamingInput, InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Pixels } from '../../core/pixels.ts';

export interface Size {
  width: number;
  height: number;
}

/** A decoded picture. It may be too large for any canvas. */
export interface Picture {
  image: ImageBitmap | Pixels;
  /** EXIF's number, from 1 to 8, for the turn and flip that are still to be made. */
  orientation: number;
}

/** A picture file: one page, or several in a TIFF. */
export interface PictureFile {
  /** As displayed, in pixels. */
  sizes: Size[];
  /** Counted from 1. */
  page(page: number): Promise<Picture>;
  close?(): void;
}

export const displayedSize = ({ width, height }: Size, orientation: number): Size =>
  orientation > 4 && orientation <= 8 ? { width: height, height: width } : { width, height };

export function checkSize(width: number, height: number): void {
  if (width * height <= LIMITS.picturePixels) return;
  const limit = LIMITS.picturePixels / 1e6;
  throw new InputError(
    `At ${width} × ${height} pixels, the picture is past the limit of ${limit} million. Scale it down.`,
  );
}

export const decoding = <Result>(decode: () => Promise<Result>): Promise<Result> =>
  blamingInput('The picture is damaged or cut off. Download or save it again.', decode);
