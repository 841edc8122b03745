/** A table's cells as they are shown, and the ways in which a user changes them. */
import type { Span, Table } from './table.ts';

export type Cells = Pick<Table, 'rows' | 'spans' | 'headRows'>;

export interface ShownCell extends Span {
  text: string;
}

/** "Table 2". */
export const tableTitle = ({ number }: Pick<Table, 'number'>): string =>
  number === null ? 'Unnumbered table' : number.replace(/^(Extended Data |Appendix )?/, '$1Table ');

/** Row by row, without the places that a span covers. A span that would hide some text is not followed. */
export function shownCells({ rows, spans }: Cells): ShownCell[][] {
  const starts = new Map(spans.map((span) => [`${span.row} ${span.column}`, span]));
  const covered = new Set<string>();
  return rows.map((cells, row) =>
    cells.flatMap((text, column): ShownCell[] => {
      const place = `${row} ${column}`;
      if (covered.has(place)) return [];
      const span = starts.get(place);
      const others = span ? placesOf(span).slice(1) : [];
      const isFree = others.every(([r, c]) => rows.at(r)?.at(c) === '' && !covered.has(`${r} ${c}`));
      if (!span || !isFree) return [{ text, row, column, rows: 1, columns: 1 }];
      for (const [r, c] of others) covered.add(`${r} ${c}`);
      return [{ text, ...span }];
    }),
  );
}

const placesOf = ({ row, column, rows, columns }: Span): [number, number][] =>
  Array.from({ length: rows * columns }, (_, i) => [row + Math.floor(i / columns), column + (i % columns)]);

export const withCell = ({ rows }: Cells, row: number, column: number, text: string): Pick<Cells, 'rows'> => ({
  rows: rows.with(row, rows[row].with(column, text)),
});

export function withoutRow({ rows, spans, headRows }: Cells, row: number): Cells {
  const moved = spans.map((span) => {
    if (span.row > row) return { ...span, row: span.row - 1 };
    return span.row + span.rows > row ? { ...span, rows: span.rows - 1 } : span;
  });
  return {
    rows: rows.toSpliced(row, 1),
    spans: moved.filter((span) => span.rows * span.columns > 1),
    headRows: headRows - Number(row < headRows),
  };
}

/** For a wrapped line that was taken for a row of its own. */
export function joinedToRowAbove(cells: Cells, row: number): Cells {
  const joined = cells.rows[row - 1].map((text, column) => `${text} ${cells.rows[row][column]}`.trim());
  return withoutRow({ ...cells, rows: cells.rows.with(row - 1, joined) }, row);
}

export function withRowBelow({ rows, spans, headRows }: Cells, row: number): Cells {
  return {
    rows: rows.toSpliced(
      row + 1,
      0,
      rows[row].map(() => ''),
    ),
    spans: spans.map((span) => {
      if (span.row > row) return { ...span, row: span.row + 1 };
      return span.row + span.rows > row + 1 ? { ...span, rows: span.rows + 1 } : span;
    }),
    headRows: headRows + Number(row + 1 < headRows),
  };
}
