import type { Box } from '../core/geometry.ts';
import type { Figure } from '../record/schema.ts';
import type { FigureAssets } from '../engine/types.ts';
import { jsonArray, textStream } from './streams.ts';
import type { ExportDocuments } from './types.ts';

const POINTS_PER_INCH = 72;

export const writePdffigures2 = (documents: ExportDocuments): ReadableStream<Uint8Array> =>
  textStream(jsonArray(entries(documents)));

async function* entries(documents: ExportDocuments): AsyncGenerator<object> {
  for await (const { record } of documents) {
    yield* record.figures.map((figure) => ({ ...pdffiguresEntry(figure), document: record.source.name }));
  }
}

/** Scripts written for PDFFigures expect every field, so a missing caption is empty, not null. */
export function pdffiguresEntry({ number, page, box, caption, text }: Figure): object {
  // The format has one page for both boxes.
  const isBeside = caption?.page === page;
  return {
    name: number ?? '',
    figType: 'Figure',
    page: page - 1,
    caption: caption ? `${caption.label} ${caption.text}`.trim() : '',
    imageText: text.flatMap((line) => line.words.map((word) => word.text)),
    captionBoundary: boundary(isBeside ? caption.box : [box[0], box[3], box[0], box[3]]),
    ...(caption && !isBeside && { captionPage: caption.page - 1 }),
    regionBoundary: boundary(box),
  };
}

export function renderFields(path: string, { toRecord: [a, b] }: FigureAssets): object {
  return { renderURL: path, renderDpi: Math.round(POINTS_PER_INCH / Math.hypot(a, b)) };
}

const boundary = ([x1, y1, x2, y2]: Box) => ({ x1, y1, x2, y2 });
