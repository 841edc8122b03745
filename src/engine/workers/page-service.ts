/** What a page worker does. Every call names its file, so that a restarted worker carries on where the last one died. */
import { transfer } from 'comlink';
import type { Placement, Problem } from '../../record/schema.ts';
import { sha256 } from '../../core/sha256.ts';
import { loadPdfReader, openDocument, type OpenDocument } from '../document.ts';
import { thumbnailOf } from '../figure-assets.ts';
import { timed } from '../timed.ts';
import type { Progress, RenderedPage, Source } from '../types.ts';

/** A `File` loses its identity between threads; the id tells whether it is the one already open. */
export interface KeyedSource extends Source {
  id: number;
}

let current: { id: number; document: OpenDocument } | undefined;

async function open(source: KeyedSource): Promise<OpenDocument> {
  if (current?.id !== source.id) {
    await close();
    current = { id: source.id, document: await timed('open', () => openDocument(source)) };
  }
  return current.document;
}

async function close(): Promise<void> {
  const closing = current?.document.close();
  current = undefined;
  await closing;
}

export const pageService = {
  close,
  loadPdfReader: async (): Promise<void> => void (await loadPdfReader()),

  /** The pages in `lost` are not read. */
  async findFigures(source: KeyedSource, onProgress: (progress: Progress) => void, lost: Problem[] = []) {
    const document = await open(source);
    const { pageCount } = document;
    const onPage = (done: number): void => onProgress({ stage: 'pages', done, total: pageCount });
    const [found, digest] = await Promise.all([
      timed('figures', () => document.findFigures(onPage, lost)),
      sha256(source.file),
    ]);
    if (found.figures.length + found.problems.length === 0) {
      found.problems.push({ page: null, message: 'Found no figure in this file.' });
    }
    return { ...found, source: { name: source.file.name, sha256: digest, pageCount } };
  },

  async crop(source: KeyedSource, placement: Placement, onThumbnail?: (thumbnail: Blob) => void) {
    const document = await open(source);
    const cropped = await timed('crop', () => document.crop(placement));
    onThumbnail?.(await thumbnailOf(cropped.crop.pixels));
    return transfer(cropped, [cropped.crop.pixels.data.buffer]);
  },

  async render(source: KeyedSource, page: number, pixelWidth: number): Promise<RenderedPage> {
    const { canvas, ...size } = await (await open(source)).render(page, pixelWidth);
    return { image: await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.92 }), ...size };
  },
};

export type PageService = typeof pageService;
