/** What a page worker does. Every call names its file, so that a restarted worker carries on where the last one died. */
import { transfer } from 'comlink';
import type { Placement, Problem } from '../../record/schema.ts';
import { downloaded } from '../../core/errors.ts';
import { sha256 } from '../../core/sha256.ts';
import type { ArtworkForm } from '../../sources/crop.ts';
import { loadPdfReader, openDocument } from '../../sources/open-document.ts';
import type { OpenDocument, Source } from '../../sources/document.ts';
import { thumbnailOf } from '../figure-assets.ts';
import { timed } from '../timed.ts';
import type { RenderedPage } from '../types.ts';
import { DOCUMENT_STAGES } from '../../stages/list.ts';
import { tesseract } from '../backends/tesseract.ts';
import { loadDocumentStage, runDocument, type Layout } from '../run-document.ts';
import type { Orders } from '../runner.ts';
import { wasmNetworks } from './wasm-networks.ts';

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
  async warmUp(): Promise<void> {
    const pdfLayout = downloaded(import('../../stages/layout/find-figures.ts'));
    await Promise.all([loadPdfReader(), pdfLayout, ...DOCUMENT_STAGES.map(loadDocumentStage)]);
  },

  /** `report` hears of each stage as it starts, and of each page. The pages in `lost` are not read. */
  async findLayout(
    keyed: KeyedSource,
    report: (stage: string, done: number, total: number) => void | Promise<void>,
    lost: Problem[],
    orders: Orders,
  ): Promise<Layout> {
    const { contents, pageCount } = await open(keyed);
    const digest = await sha256(keyed.file);
    let stage = '';
    return runDocument({ contents, source: { name: keyed.file.name, sha256: digest, pageCount } }, orders, {
      ...{ networks: wasmNetworks, backend: 'wasm', tesseract, lost },
      onStage: (name) => report((stage = name), 0, pageCount),
      onPage: (done) => void report(stage, done, pageCount),
    });
  },

  async crop(source: KeyedSource, placement: Placement, onThumbnail?: (thumbnail: Blob) => void) {
    const document = await open(source);
    const cropped = await timed('crop', () => document.crop(placement));
    onThumbnail?.(await thumbnailOf(cropped.crop.pixels));
    return transfer(cropped, [cropped.crop.pixels.data.buffer]);
  },

  async save(source: KeyedSource, placement: Placement, form: ArtworkForm) {
    return (await open(source)).save?.(placement, form) ?? null;
  },

  async render(source: KeyedSource, page: number, pixelWidth: number): Promise<RenderedPage> {
    const { canvas, ...size } = await (await open(source)).render(page, pixelWidth);
    return { image: await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.92 }), ...size };
  },
};

export type PageService = typeof pageService;
