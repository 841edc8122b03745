import type { Box } from '../core/geometry.ts';
import type { DocumentRecord, Figure } from '../record/schema.ts';
import type { Table } from '../record/table.ts';
import type { FigureAssets } from '../engine/types.ts';
import { jsonArray, textStream } from './streams.ts';
import type { ExportDocuments } from './types.ts';

const POINTS_PER_INCH = 72;

export const writePdffigures2 = (documents: ExportDocuments): ReadableStream<Uint8Array> =>
  textStream(jsonArray(entries(documents)));

async function* entries(documents: ExportDocuments): AsyncGenerator<object> {
  for await (const { record } of documents) {
    const all = [...record.figures.map(pdffiguresEntry), ...tableEntries(record)];
    yield* all.map((entry) => ({ ...entry, document: record.source.name }));
  }
}

export const pdffiguresEntry = (figure: Figure): object =>
  entryOf(
    'Figure',
    figure,
    figure.text.flatMap((line) => line.words.map((word) => word.text)),
  );

/** A table that runs over pages has its first part's box and all its words. One from XML is on no page, and has no entry. */
export const tableEntries = ({ tables = [] }: DocumentRecord): object[] =>
  tables.flatMap(({ page, box, rows, ...table }) =>
    page && box
      ? entryOf(
          'Table',
          { ...table, page, box },
          rows.flat().flatMap((cell) => cell.match(/\S+/g) ?? []),
        )
      : [],
  );

/** Scripts written for PDFFigures expect every field, so a missing caption is empty, not null. */
function entryOf(
  figType: string,
  { number, page, box, caption }: Pick<Figure, 'number' | 'page' | 'box'> & Pick<Table, 'caption'>,
  imageText: string[],
): object {
  // The format has one page for both boxes.
  const beside = caption?.page === page ? caption.box : null;
  return {
    name: number ?? '',
    figType,
    page: page - 1,
    caption: caption ? `${caption.label} ${caption.text}`.trim() : '',
    imageText,
    captionBoundary: boundary(beside ?? [box[0], box[3], box[0], box[3]]),
    ...(caption?.page && !beside && { captionPage: caption.page - 1 }),
    regionBoundary: boundary(box),
  };
}

export function renderFields(path: string, { toRecord: [a, b] }: FigureAssets): object {
  return { renderURL: path, renderDpi: Math.round(POINTS_PER_INCH / Math.hypot(a, b)) };
}

const boundary = ([x1, y1, x2, y2]: Box) => ({ x1, y1, x2, y2 });
