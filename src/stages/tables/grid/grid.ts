/** From the words and rules of a table to its cells. */
import type { Box } from '../../../core/geometry.ts';
import type { Table } from '../../../record/table.ts';
import type { Joiner } from '../../layout/page/line-joining.ts';
import { within, type Material } from '../page/material.ts';
import { cellsOf } from './cells.ts';
import { widenCells } from './column-spans.ts';
import { cutIntoPieces } from './pieces.ts';
import { rowsOf } from './rows.ts';
import { placeCells } from './row-spans.ts';

export interface Grid extends Pick<Table, 'rows' | 'headRows' | 'spans'> {
  /** The x of each column's left side, and of the last one's right side. */
  sides: number[];
}

export function gridOf(material: Material, box: Box, join: Joiner): Grid {
  const table = cutIntoPieces(within(material, box), box);
  const rows = rowsOf(cellsOf(table), table);
  widenCells(rows, table);
  const grid: Grid = {
    rows: rows.map(() => table.sides.slice(1).map(() => '')),
    headRows: rows.filter(({ top }) => top < table.headEnd).length,
    spans: [],
    sides: table.sides,
  };
  for (const { cell, row, lastRow } of placeCells(rows, table)) {
    const text = cell.pieces.map(({ text }) => text).reduce(join);
    grid.rows[row][cell.first] = join(grid.rows[row][cell.first], text);
    const span = { row, column: cell.first, rows: lastRow - row + 1, columns: cell.last - cell.first + 1 };
    if (span.rows * span.columns > 1) grid.spans.push(span);
  }
  return grid;
}
