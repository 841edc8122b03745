/** PDFs and picture files behind one interface. Runs in a page worker. */
import type { Cropped } from './crop.ts';
import { downloaded, InputError } from '../core/errors.ts';
import { kindOf } from './file-kinds.ts';
import { LIMITS } from '../core/limits.ts';
import type { Placement } from '../record/schema.ts';
import { drawRegion } from './pictures/canvas.ts';
import { cropPicture } from './pictures/crop-picture.ts';
import type { PictureFile } from './pictures/picture-file.ts';
import type { Pdf } from './pdf/open-pdf.ts';

/** A PDF or a picture. */
export interface Source {
  file: File;
  password?: string;
}

/** What the document stages read. */
export type Contents = { kind: 'pdf'; pdf: Pdf } | { kind: 'pictures'; sizes: PictureFile['sizes'] };

export interface OpenDocument {
  pageCount: number;
  contents: Contents;
  crop(placement: Placement): Promise<Cropped>;
  render(page: number, pixelWidth: number): Promise<{ canvas: OffscreenCanvas; width: number; height: number }>;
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
  switch (await kindOf(source.file)) {
    case 'pdf':
      return (await loadPdfReader()).openPdfDocument(source);
    case 'tiff':
      return pictureDocument(await (await downloaded(import('./pictures/tiff/open-tiff.ts'))).openTiff(source.file));
    case 'picture':
      return pictureDocument(await (await downloaded(import('./pictures/open-picture.ts'))).openPicture(source.file));
  }
}

function pictureDocument(file: PictureFile): OpenDocument {
  return {
    pageCount: file.sizes.length,
    contents: { kind: 'pictures', sizes: file.sizes },
    crop(placement) {
      const crop = file.withPage(placement.page, (picture) => cropPicture(picture, placement));
      return Promise.resolve({ crop, box: placement.box, warnings: [] });
    },
    render(page, pixelWidth) {
      const { width, height } = file.sizes[page - 1];
      const draw = (picture: CanvasImageSource) => drawRegion(picture, [0, 0, width, height], pixelWidth / width);
      return Promise.resolve({ canvas: file.withPage(page, draw).canvas, width, height });
    },
    close: () => Promise.resolve(file.close?.()),
  };
}
