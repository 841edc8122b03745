/** PDFs, picture files and JATS packages behind one interface. Runs in a page worker. */
import type { Contents, OpenDocument, Source } from './document.ts';
import { downloaded, InputError } from '../core/errors.ts';
import { kindOf } from './file-kinds.ts';
import { LIMITS } from '../core/limits.ts';
import { glyphClassifier } from './pdf/text/glyphs/classifier.ts';
import { cropPicture, renderPicture } from './pictures/draw-picture.ts';
import { openPicture } from './pictures/open-picture.ts';
import type { PictureFile } from './pictures/picture-file.ts';

export async function openDocument(source: Source): Promise<OpenDocument> {
  const document = await openByKind(source);
  if (document.pageCount <= LIMITS.pages) return document;
  await document.close();
  throw new InputError(`With ${document.pageCount} pages, the file is past the limit of ${LIMITS.pages}. Split it.`);
}

export async function loadPdfReader() {
  const [reader] = await Promise.all([downloaded(import('./pdf/pdf-document.ts')), glyphClassifier()]);
  return reader;
}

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
