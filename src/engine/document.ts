/** PDFs and picture files behind one interface. Runs in a page worker. */
import { uncaptioned } from '../record/blanks.ts';
import type { Cropped } from '../sources/crop.ts';
import { downloaded, InputError } from '../core/errors.ts';
import { kindOf } from '../sources/file-kinds.ts';
import { LIMITS } from '../core/limits.ts';
import type { FoundFigure, Placement, Problem } from '../record/schema.ts';
import { drawRegion } from '../sources/pictures/canvas.ts';
import { cropPicture } from '../sources/pictures/crop-picture.ts';
import type { PictureFile } from '../sources/pictures/picture-file.ts';
import type { Source } from './types.ts';

export interface OpenDocument {
  pageCount: number;
  findFigures(
    onPage: (done: number) => void,
    lost: Problem[],
  ): Promise<{ figures: FoundFigure[]; problems: Problem[] }>;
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

export const loadPdfReader = () => downloaded(import('./pdf-document.ts'));

// Each reader is large, and is fetched apart from the others.
async function openByKind(source: Source): Promise<OpenDocument> {
  switch (await kindOf(source.file)) {
    case 'pdf':
      return (await loadPdfReader()).openPdfDocument(source);
    case 'tiff':
      return pictureDocument(
        await (await downloaded(import('../sources/pictures/tiff/open-tiff.ts'))).openTiff(source.file),
      );
    case 'picture':
      return pictureDocument(
        await (await downloaded(import('../sources/pictures/open-picture.ts'))).openPicture(source.file),
      );
  }
}

function pictureDocument(file: PictureFile): OpenDocument {
  const figures = file.sizes.map(({ width, height }, i) => uncaptioned(i + 1, [0, 0, width, height]));
  return {
    pageCount: figures.length,
    findFigures: () => Promise.resolve({ figures, problems: [] }),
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
