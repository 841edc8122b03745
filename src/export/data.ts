/** The values of charts, with a row for each point. */
import { type Chart, ENDS } from '../record/chart.ts';
import type { Panel } from '../record/schema.ts';
import { BYTE_ORDER_MARK, type Cell, row } from './csv.ts';
import { textStream } from './streams.ts';
import type { ExportDocuments } from './types.ts';

// prettier-ignore
const COLUMNS = [
  'document', 'doi', 'panel', 'chart', 'kind', 'series', 'x_title', 'x', 'y_title', 'y_unit', 'y', ...ENDS,
  'source', 'precision', 'corrected',
];

interface Source {
  name: string;
  doi?: string | null;
}

function rowsOf(source: Source, panel: Panel, chart: Chart, index: number): Cell[][] {
  const origin = [source.name, source.doi, panel.id, index + 1, chart.kind];
  const precision = chart.source === 'printed' ? null : Number(chart.precision.toPrecision(1));
  const trust = [chart.source, precision, panel.edited?.includes('charts') ?? false];
  return chart.series.flatMap(({ name, axis, points }, i) => {
    const { title, unit } = chart[axis ?? 'y'] ?? chart.y;
    const series = name ?? (chart.series.length > 1 ? `Series ${i + 1}` : null);
    return points.map((point) => [
      ...origin,
      ...[series, chart.x.title, point.x, title, unit, point.y],
      ...ENDS.map((end) => point[end]),
      ...trust,
    ]);
  });
}

export const writeData = (documents: ExportDocuments): ReadableStream<Uint8Array> => textStream(lines(documents));

async function* lines(documents: ExportDocuments): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + row(COLUMNS);
  for await (const { record } of documents) {
    for (const panel of record.figures.flatMap(({ panels }) => panels)) {
      const rows = (panel.charts ?? []).flatMap((chart, index) => rowsOf(record.source, panel, chart, index));
      yield rows.map((cells) => row(cells)).join('');
    }
  }
}

/** One chart: as a file's text, or with tabs to be pasted into a spreadsheet. */
export function chartTable(source: Source, panel: Panel, index: number, use: 'file' | 'clipboard'): string {
  const chart = panel.charts?.[index];
  const rows = [COLUMNS, ...(chart ? rowsOf(source, panel, chart, index) : [])];
  return (
    (use === 'file' ? BYTE_ORDER_MARK : '') + rows.map((cells) => row(cells, use === 'file' ? ',' : '\t')).join('')
  );
}
