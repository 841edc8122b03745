import Papa from 'papaparse';
import { panelMentions } from '../record/panel-mentions.ts';
import { liesIn } from '../record/panel-text.ts';
import type { DocumentRecord, Figure, Panel } from '../record/schema.ts';
import { figureTitle } from '../record/titles.ts';
import { FORMULA_START, MAX_CELL_CHARACTERS } from './spreadsheets.ts';
import { createPlacer } from './names.ts';
import { textStream } from './streams.ts';
import { tileLabels } from './tile-labels.ts';
import { hasOnePanel, type Excerpted, type ExportDocuments } from './types.ts';

/** Without it, Excel reads UTF-8 as the system's code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

/** It is repeated in every row of its document. */
const MAX_CAUSE_CHARACTERS = 500;

export type Cell = string | number | boolean | null | undefined;

/** The bar ends every item, so that a lone "SEPT2" does not turn into a date. */
const list = (items: string[]): string => items.map((item) => `${item} |`).join(' ');

interface Shown {
  panel: Panel;
  figure: Figure;
  /** Whether the figure has no other panel, in this export or out of it. */
  isAlone: boolean;
}

type Column = (record: DocumentRecord, shown?: Shown) => Cell;

const ofPanel =
  (cell: (panel: Panel, figure: Figure, isAlone: boolean) => Cell): Column =>
  (_, shown) =>
    shown && cell(shown.panel, shown.figure, shown.isAlone);

const failuresOf = ({ problems }: DocumentRecord): string[] =>
  problems.flatMap(({ failed, page, message }) => (failed ? (page ? `Page ${page}: ` : '') + message : []));

const COLUMNS: Record<string, Column> = {
  document: ({ source }) => source.name,
  // A bare "3.10" would turn into 3.1 in a spreadsheet, and "3-1" into a date.
  figure: ofPanel((_, figure) => figureTitle(figure)),
  page: ofPanel((_, figure) => figure.page),
  type: ofPanel((_, figure) => figure.type),
  panel: ofPanel((panel) => panel.label),
  class: ofPanel((panel) => panel.modality?.code),
  class_name: ofPanel((panel) => panel.modality?.name),
  confidence: ofPanel((panel) => panel.modality?.confidence),
  x0: ofPanel((panel) => panel.box[0]),
  y0: ofPanel((panel) => panel.box[1]),
  x1: ofPanel((panel) => panel.box[2]),
  y1: ofPanel((panel) => panel.box[3]),
  text: ofPanel((panel, figure) => list(figure.text.filter((line) => liesIn(line, panel)).map(({ text }) => text))),
  panel_caption: ofPanel((panel) => panel.caption),
  figure_caption: ofPanel((_, figure) => figure.caption?.text),
  corrected: ofPanel((panel, figure) =>
    [figure, panel, ...figure.text.filter((line) => liesIn(line, panel))].some((part) => part.edited),
  ),
  sha256: ({ source }) => source.sha256,
  subclass: ofPanel((panel) => panel.modality?.subclass),
  taught: ofPanel((panel) => panel.modality?.untaught !== undefined),
  figure_id: ofPanel((_, figure) => figure.id),
  panel_id: ofPanel((panel) => panel.id),
  doi: ({ source }) => source.doi,
  title: ({ source }) => source.title,
  year: ({ source }) => source.year,
  licence: ({ source }) => source.licence,
  mentions: ofPanel((panel, { mentions }, isAlone) =>
    list(panelMentions(mentions, panel, isAlone).map(({ text }) => text)),
  ),
  tile_labels: ofPanel((panel) => list(tileLabels(panel))),
  picture: ofPanel((panel) => panel.picture),
  incomplete: (record) => failuresOf(record).join(' ').slice(0, MAX_CAUSE_CHARACTERS),
};

export const writeCsv = (documents: ExportDocuments): ReadableStream<Uint8Array> => textStream(lines(documents));

async function* lines(documents: ExportDocuments): AsyncGenerator<string> {
  const place = createPlacer();
  yield csvHead();
  for await (const document of documents) yield csvRows({ ...document, record: place(document).record });
}

/** `more` names further columns. */
export const csvHead = (...more: string[]): string => BYTE_ORDER_MARK + row([...Object.keys(COLUMNS), ...more]);

/** `more` fills them. A document that gave no figure because it failed has a row without a panel, to say so. */
export function csvRows(document: Excerpted, ...more: Cell[]): string {
  const { record } = document;
  const rowOf = (shown?: Shown): string => row([...Object.values(COLUMNS).map((cell) => cell(record, shown)), ...more]);
  const rows = record.figures.flatMap((figure, index) =>
    figure.panels.map((panel) => rowOf({ panel, figure, isAlone: hasOnePanel(document, index) })),
  );
  return rows.join('') || (failuresOf(record).length ? rowOf() : '');
}

export function row(cells: Cell[], delimiter = ','): string {
  const fitted = cells.map((cell) => (typeof cell === 'string' ? cell.slice(0, MAX_CELL_CHARACTERS) : cell));
  return `${Papa.unparse([fitted], { delimiter, escapeFormulae: FORMULA_START })}\r\n`;
}
