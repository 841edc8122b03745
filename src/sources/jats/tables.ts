import type { XmlElement } from '@rgrove/parse-xml';
import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Span, Table } from '../../record/table.ts';
import { attributeOf, childOf, childrenOf, findAll, nameOf } from './xml/elements.ts';
import { textOf } from './xml/text.ts';

type Grid = Pick<Table, 'rows' | 'headRows' | 'spans'>;

const NUMBER = /\b(?:[A-Z][.-]?)?\d+(?:[.-]\d+)*[A-Za-z]?\b|\b[IVX]+\b/;

/** `wraps` are table-wrap elements. One that holds only a picture has no rows. */
export function readTables(wraps: XmlElement[]): Omit<Table, 'id'>[] {
  const budget = { places: LIMITS.xmlTableCells };
  return wraps.map((wrap) => {
    const [label, text] = [textOf(childOf(wrap, 'label')), textOf(childOf(wrap, 'caption'))];
    const number = NUMBER.exec(label)?.[0] ?? null;
    const notes = findAll(wrap, ['table-wrap-foot', 'attrib'], ['table']).flatMap((foot) =>
      nameOf(foot) === 'attrib' ? [foot] : findAll(foot, ['fn', 'p', 'attrib', 'def-list']),
    );
    return {
      number: number && /^suppl/i.test(label) ? number.replace(/^\d/, 'S$&') : number,
      ...{ page: null, box: null, rotation: 0, continued: [] },
      caption: label || text ? { label, text, page: null, box: null } : null,
      ...readGrid(findAll(wrap, ['table']), budget),
      notes: notes.map((note) => textOf(note)).filter(Boolean),
      source: 'xml',
    };
  });
}

/** Takes XHTML's model or OASIS's. Several tables under one caption are joined. */
function readGrid(tables: XmlElement[], budget: { places: number }): Grid {
  const rows: string[][] = [];
  const spans: Span[] = [];
  let [headRows, width] = [0, 0];
  for (const table of tables) {
    const columnNames = findAll(table, ['colspec']).map((column) => attributeOf(column, 'colname'));
    for (const group of rowGroups(table)) {
      const lines = childrenOf(group, 'tr', 'row');
      const [top, end] = [rows.length, rows.length + lines.length];
      rows.push(...lines.map((): string[] => []));
      for (const [i, line] of lines.entries()) {
        const [row, cells] = [top + i, childrenOf(line, 'td', 'th', 'entry')];
        if (headRows === row && (nameOf(group) === 'thead' || cells.every((cell) => nameOf(cell) === 'th'))) headRows++;
        let column = 0;
        for (const cell of cells) {
          const extent = extentOf(cell, columnNames);
          column = Math.max(column, extent.first);
          while (column in rows[row]) column++;
          const span = { row, column, rows: Math.min(extent.rows, end - row), columns: extent.columns };
          width = Math.max(width, column + span.columns);
          if (width * end > budget.places) {
            throw new InputError(`The XML's tables are past the limit of ${LIMITS.xmlTableCells / 1e6} million cells.`);
          }
          for (const covered of rows.slice(row, row + span.rows)) {
            for (let at = column; at < column + span.columns; at++) covered[at] ??= '';
          }
          rows[row][column] = textOf(cell);
          if (span.rows * span.columns > 1) spans.push(span);
        }
      }
    }
  }
  budget.places -= width * rows.length;
  const filled = rows.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ''));
  return withoutEmptyRows({ rows: filled, headRows, spans });
}

/** As printed: a foot may come before the body in the file. */
function rowGroups(table: XmlElement): XmlElement[] {
  const groups = [table, ...findAll(table, ['thead', 'tbody', 'tfoot'], ['tr'])];
  return groups.toSorted((a, b) => Number(nameOf(a) === 'tfoot') - Number(nameOf(b) === 'tfoot'));
}

/** `first` is the column that the cell names, if any. */
function extentOf(cell: XmlElement, columnNames: (string | undefined)[]) {
  const count = (name: string): number => Math.max(0, parseInt(attributeOf(cell, name) ?? '') || 0);
  const named = (name: string): number => columnNames.indexOf(attributeOf(cell, name) ?? '');
  return {
    first: Math.max(named('namest'), named('colname')),
    rows: count('rowspan') || count('morerows') + 1,
    columns: count('colspan') || Math.max(0, named('nameend') - named('namest')) + 1,
  };
}

/** Publishers draw rules and gaps as rows of their own. */
function withoutEmptyRows({ rows, headRows, spans }: Grid): Grid {
  const isKept = rows.map((row) => row.some(Boolean));
  const keptBefore = [0];
  for (const kept of isKept) keptBefore.push(keptBefore[keptBefore.length - 1] + Number(kept));
  return {
    rows: rows.filter((_, row) => isKept[row]),
    headRows: keptBefore[headRows],
    spans: spans
      .filter(({ row }) => isKept[row])
      .map((span) => ({
        ...span,
        row: keptBefore[span.row],
        rows: keptBefore[span.row + span.rows] - keptBefore[span.row],
      }))
      .filter(({ rows, columns }) => rows * columns > 1),
  };
}
