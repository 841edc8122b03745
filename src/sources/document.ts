/** What every kind of file looks like once it is open. */
import type { Placement } from '../record/schema.ts';
import type { ArtworkForm, Cropped, SavedArtwork } from './crop.ts';
import type { JatsPackage } from './jats/open-package.ts';
import type { Pdf } from './pdf/open-pdf.ts';
import type { PictureFile } from './pictures/picture-file.ts';

/** A PDF, a picture, or an article in JATS. */
export interface Source {
  file: File;
  password?: string;
}

/** What the document stages read. */
export type Contents =
  { kind: 'pdf'; pdf: Pdf } | { kind: 'pictures'; sizes: PictureFile['sizes'] } | ({ kind: 'jats' } & JatsPackage);

export interface OpenDocument {
  pageCount: number;
  contents: Contents;
  crop(placement: Placement): Promise<Cropped>;
  render(page: number, pixelWidth: number): Promise<{ canvas: OffscreenCanvas; width: number; height: number }>;
  /** Only a PDF has more to give than its crops. */
  save?(placement: Placement, form: ArtworkForm): Promise<SavedArtwork>;
  close(): Promise<void>;
}
