/** PDFs and picture files behind one interface. Runs in a page worker. */
import { uncaptioned } from '../core/blanks';
import type { Cropped } from '../core/crop';
import { downloaded, InputError } from '../core/errors';
import { kindOf } from '../core/inputs';
import { LIMITS } from '../core/limits';
import type { FoundFigure, Placement, Problem } from '../core/record';
import { drawRegion } from '../pictures/canvas';
import { cropPicture } from '../pictures/crop-picture';
import type { PictureFile } from '../pictures/picture-file';
import type { Source } from './types';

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

export const loadPdfReader = () => downloaded(import('./pdf-document'));

// Each reader is large, and is fetched apart from the others.
async function openByKind(source: Source): Promise<OpenDocument> {
  switch (await kindOf(source.file)) {
    case 'pdf':
      return (await loadPdfReader()).openPdfDocument(source);
    case 'tiff':
      return pictureDocument(await (await downloaded(import('../pictures/open-tiff'))).openTiff(source.file));
    case 'picture':
      return pictureDocument(await (await downloaded(import('../pictures/open-picture'))).openPicture(source.file));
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
