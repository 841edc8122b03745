import Papa from 'papaparse';
import { liesIn } from '../record/panel-text.ts';
import type { DocumentRecord, Figure, Panel } from '../record/schema.ts';
import { figureTitle } from '../record/titles.ts';
import { FORMULA_START, MAX_CELL_CHARACTERS } from './spreadsheets.ts';
import { textStream } from './streams.ts';
import type { ExportDocuments } from './types.ts';

/** Without it, Excel reads UTF-8 as the system's code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

type Cell = string | number | boolean | null | undefined;

const COLUMNS: Record<string, (panel: Panel, figure: Figure, record: DocumentRecord) => Cell> = {
  document: (_panel, _figure, record) => record.source.name,
  // A bare "3.10" would turn into 3.1 in a spreadsheet, and "3-1" into a date.
  figure: (_, figure) => figureTitle(figure),
  page: (_, figure) => figure.page,
  type: (_, figure) => figure.type,
  panel: (panel) => panel.label,
  class: (panel) => panel.modality?.code,
  class_name: (panel) => panel.modality?.name,
  confidence: (panel) => panel.modality?.confidence,
  x0: (panel) => panel.box[0],
  y0: (panel) => panel.box[1],
  x1: (panel) => panel.box[2],
  y1: (panel) => panel.box[3],
  // The bar ends every line, so that a lone "SEPT2" does not turn into a date either.
  text: (panel, figure) => figure.text.flatMap((line) => (liesIn(line, panel) ? `${line.text} |` : [])).join(' '),
  panel_caption: (panel) => panel.caption,
  figure_caption: (_, figure) => figure.caption?.text,
  corrected: (panel, figure) =>
    [figure, panel, ...figure.text.filter((line) => liesIn(line, panel))].some((part) => part.edited),
  sha256: (_panel, _figure, record) => record.source.sha256,
  subclass: (panel) => panel.modality?.subclass,
  taught: (panel) => panel.modality?.untaught !== undefined,
};

export const writeCsv = (documents: ExportDocuments): ReadableStream<Uint8Array> => textStream(lines(documents));

async function* lines(documents: ExportDocuments): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + row(Object.keys(COLUMNS));
  for await (const { record } of documents) {
    for (const figure of record.figures) {
      yield figure.panels
        .map((panel) => row(Object.values(COLUMNS).map((cell) => cell(panel, figure, record))))
        .join('');
    }
  }
}

export function row(cells: Cell[]): string {
  const fitted = cells.map((cell) => (typeof cell === 'string' ? cell.slice(0, MAX_CELL_CHARACTERS) : cell));
  return `${Papa.unparse([fitted], { escapeFormulae: FORMULA_START })}\r\n`;
}
