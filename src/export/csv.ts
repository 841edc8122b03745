import Papa from 'papaparse';
import { panelMentions } from '../record/panel-mentions.ts';
import { liesIn } from '../record/panel-text.ts';
import type { DocumentRecord, Figure, Panel } from '../record/schema.ts';
import { figureTitle } from '../record/titles.ts';
import { FORMULA_START, MAX_CELL_CHARACTERS } from './spreadsheets.ts';
import { createPlacer } from './names.ts';
import { textStream } from './streams.ts';
import { tileLabels } from './tile-labels.ts';
import type { ExportDocuments } from './types.ts';

/** Without it, Excel reads UTF-8 as the system's code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

export type Cell = string | number | boolean | null | undefined;

/** The bar ends every item, so that a lone "SEPT2" does not turn into a date. */
const list = (items: string[]): string => items.map((item) => `${item} |`).join(' ');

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
  text: (panel, figure) => list(figure.text.filter((line) => liesIn(line, panel)).map(({ text }) => text)),
  panel_caption: (panel) => panel.caption,
  figure_caption: (_, figure) => figure.caption?.text,
  corrected: (panel, figure) =>
    [figure, panel, ...figure.text.filter((line) => liesIn(line, panel))].some((part) => part.edited),
  sha256: (_panel, _figure, record) => record.source.sha256,
  subclass: (panel) => panel.modality?.subclass,
  taught: (panel) => panel.modality?.untaught !== undefined,
  figure_id: (_, figure) => figure.id,
  panel_id: (panel) => panel.id,
  doi: (_panel, _figure, record) => record.source.doi,
  title: (_panel, _figure, record) => record.source.title,
  year: (_panel, _figure, record) => record.source.year,
  licence: (_panel, _figure, record) => record.source.licence,
  mentions: (panel, figure) => list(panelMentions(figure, panel).map(({ text }) => text)),
  tile_labels: (panel) => list(tileLabels(panel)),
  picture: (panel) => panel.picture,
};

export const writeCsv = (documents: ExportDocuments): ReadableStream<Uint8Array> => textStream(lines(documents));

async function* lines(documents: ExportDocuments): AsyncGenerator<string> {
  const place = createPlacer();
  yield csvHead();
  for await (const document of documents) yield csvRows(place(document).record);
}

/** `more` names further columns. */
export const csvHead = (...more: string[]): string => BYTE_ORDER_MARK + row([...Object.keys(COLUMNS), ...more]);

/** `more` fills them. */
export function csvRows(record: DocumentRecord, ...more: Cell[]): string {
  const rowOf = (panel: Panel, figure: Figure): string =>
    row([...Object.values(COLUMNS).map((cell) => cell(panel, figure, record)), ...more]);
  return record.figures.flatMap((figure) => figure.panels.map((panel) => rowOf(panel, figure))).join('');
}

export function row(cells: Cell[], delimiter = ','): string {
  const fitted = cells.map((cell) => (typeof cell === 'string' ? cell.slice(0, MAX_CELL_CHARACTERS) : cell));
  return `${Papa.unparse([fitted], { delimiter, escapeFormulae: FORMULA_START })}\r\n`;
}
