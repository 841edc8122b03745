import type { Box, Matrix } from '../core/geometry.ts';
import type { Pixels } from '../core/pixels.ts';
import type { TextLine } from '../record/schema.ts';

/** Raised when a crop of the same place would differ, so that stored ones are made again. */
export const CROP_VERSION = 1;

/** A figure's artwork, upright. Its text and boxes are in the crop's own pixels. */
export interface Crop {
  pixels: Pixels;
  /** From the crop's pixels to the record's coordinates. */
  toRecord: Matrix;
  /** The lines that the PDF itself draws here, less any that are clipped away or in an invisible mode. */
  pdfText: TextLine[];
  /** The pictures that the PDF places here. Null for a picture file or a scanned page. */
  pictures: Box[] | null;
  /** The PDF's vector art here, in the order of painting. */
  paths?: VectorPath[];
}

/** One unbroken outline. Colours are `#rrggbb`, or `pattern`. */
export interface VectorPath {
  box: Box;
  /** x and y by turns, with curves sampled. Empty for a small curved shape. */
  outline: number[];
  fill: string | null;
  stroke: string | null;
}

export interface Cropped {
  crop: Crop;
  /** Tight on the ink, in the record's coordinates. */
  box: Box;
  /** About what is left blank in it. */
  warnings: string[];
}

/** The one warning that counts as a failure, since the file itself has lost something. */
export const DAMAGED_PICTURE =
  'A picture on this page is damaged, so it is blank or partly wrong. Download the file again.';

/** A number is dots per inch. */
export type ArtworkForm = number | 'own pixels' | 'vector';

export interface SavedArtwork {
  /** SVG for vector art, and otherwise PNG. */
  picture: Blob;
  /** The dots per inch that it has, where the limit on pixels allowed fewer than were asked for. */
  reducedTo?: number;
}
