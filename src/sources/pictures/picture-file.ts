import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';

/** A picture file: one page, or several in a TIFF. */
export interface PictureFile {
  /** As displayed, in pixels. */
  sizes: { width: number; height: number }[];
  /** Lends a page, counted from 1. */
  withPage<Result>(page: number, use: (picture: CanvasImageSource) => Result): Result;
  close?(): void;
}

export function checkSize(width: number, height: number): void {
  if (width * height <= LIMITS.picturePixels) return;
  const limit = LIMITS.picturePixels / 1e6;
  throw new InputError(
    `At ${width} × ${height} pixels, the picture is past the limit of ${limit} million. Scale it down.`,
  );
}

export function damagedPicture(cause?: unknown): InputError {
  return new InputError('The picture is damaged or cut off. Download or save it again.', { cause });
}
