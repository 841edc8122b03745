/** PDFs, picture files and JATS packages behind one interface. Runs in a page worker. */
import type { ArtworkForm, Cropped, SavedArtwork } from './crop.ts';
import { downloaded, InputError } from '../core/errors.ts';
import { kindOf } from './file-kinds.ts';
import { LIMITS } from '../core/limits.ts';
import type { Placement } from '../record/schema.ts';
import type { JatsPackage } from './jats/open-package.ts';
import { cropPicture, renderPicture } from './pictures/draw-picture.ts';
import { openPicture } from './pictures/open-picture.ts';
import type { PictureFile } from './pictures/picture-file.ts';
import type { Pdf } from './pdf/open-pdf.ts';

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

export async function openDocument(source: Source): Promise<OpenDocument> {
  const document = await openByKind(source);
  if (document.pageCount <= LIMITS.pages) return document;
  await document.close();
  throw new InputError(`With ${document.pageCount} pages, the file is past the limit of ${LIMITS.pages}. Split it.`);
}

export const loadPdfReader = () => downloaded(import('./pdf/pdf-document.ts'));

// Each reader is large, and is fetched apart from the others.
async function openByKind(source: Source): Promise<OpenDocument> {
  const kind = await kindOf(source.file);
  if (kind === 'pdf') return (await loadPdfReader()).openPdfDocument(source);
  if (kind === 'tiff' || kind === 'picture') {
    const file = await openPicture(source.file);
    // A file that cannot be read at all is refused, not recorded.
    await file.page(1);
    return pictureDocument(file, { kind: 'pictures', sizes: file.sizes });
  }
  const { openPackage } = await downloaded(import('./jats/open-package.ts'));
  const { pictures, ...contents } = await openPackage(source.file, kind);
  return pictureDocument(pictures, { kind: 'jats', ...contents });
}

function pictureDocument(file: PictureFile, contents: Contents): OpenDocument {
  return {
    pageCount: file.sizes.length,
    contents,
    async crop(placement) {
      return { crop: cropPicture(await file.page(placement.page), placement), box: placement.box, warnings: [] };
    },
    render: async (page, pixelWidth) => renderPicture(await file.page(page), pixelWidth),
    close: () => Promise.resolve(file.close?.()),
  };
}
