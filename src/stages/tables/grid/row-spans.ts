/** Works out which rows a cell covers beyond those that its text stands in. */
import { least } from '../../../core/collections.ts';
import type { Cell } from './cells.ts';
import { isRuledBetween, type Pieces } from './pieces.ts';
import { hasRoom, isBeside, shareColumn, type Row } from './rows.ts';

interface Range {
  row: number;
  lastRow: number;
}

export interface Placed extends Range {
  cell: Cell;
}

/** In ems, how far off the middle of its span a centred cell may be. */
const OFF_CENTRE = 0.45;

export function placeCells(rows: Row[], table: Pieces): Placed[] {
  const placed = rows.flatMap(({ cells }, row) =>
    cells.map((cell) => ({
      cell,
      row,
      lastRow: Math.max(
        row,
        rows.findLastIndex((other) => isBeside(cell, other)),
      ),
    })),
  );
  for (const item of placed) {
    const room = roomOf(item, placed, rows, table);
    item.lastRow = Math.min(item.lastRow, room.lastRow);
    if (room.row === room.lastRow) continue;
    Object.assign(item, item.cell.top < table.headEnd || isFenced(room, rows, table) ? room : raised(item, room, rows));
  }
  return placed;
}

/** The rows round a cell that have nothing in its columns, and that no rule parts from it. */
function roomOf(item: Placed, placed: Placed[], rows: Row[], { edges, headEnd }: Pieces): Range {
  const { cell } = item;
  const isFree = (i: number): boolean =>
    i >= 0 &&
    i < rows.length &&
    hasRoom(rows[i], cell) &&
    rows[i].top < headEnd === cell.top < headEnd &&
    !isRuledBetween(edges, Math.min(rows[i].bottom, cell.bottom), Math.max(rows[i].top, cell.top), cell.box) &&
    !placed.some((other) => other.row < i && other.lastRow >= i && other !== item && shareColumn(other.cell, cell));
  const room = { row: item.row, lastRow: item.row };
  while (isFree(room.row - 1)) room.row--;
  while (isFree(room.lastRow + 1)) room.lastRow++;
  return room;
}

/** Whether rules part these rows in other columns, and so stop short of this one on purpose. */
const isFenced = ({ row, lastRow }: Range, rows: Row[], { edges }: Pieces): boolean =>
  rows
    .slice(row + 1, lastRow + 1)
    .every(({ cells, top }, i) => cells.some(({ box }) => isRuledBetween(edges, rows[row + i].bottom, top, box)));

/** A cell starts in a row above its text if it is painted with that row, or is a row's name that is centred from there. */
function raised({ cell, row, lastRow }: Placed, room: Range, rows: Row[]): Range | undefined {
  const isLater = (other: Cell): boolean => other.pieces[0].words[0].order > cell.pieces[0].words[0].order;
  for (let first = room.row; first < row; first++) {
    const offset = (last: number): number => Math.abs(rows[first].top + rows[last].bottom - cell.top - cell.bottom) / 2;
    const last = least(rows.keys(), (i) => (i >= row && i <= room.lastRow ? offset(i) : Infinity)) ?? row;
    const isCentred = offset(last) < OFF_CENTRE * cell.size;
    const isPaintedWith = rows[first].cells.some(isLater) && !rows[0].cells.some(isLater);
    if (isPaintedWith || (isCentred && first === room.row && cell.last === 0))
      return { row: first, lastRow: isCentred ? last : lastRow };
  }
  return undefined;
}
