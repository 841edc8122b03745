/** Gathers cells into rows. */
import { median } from '../../../core/statistics.ts';
import type { Cell } from './cells.ts';
import { isRuledBetween, type Pieces } from './pieces.ts';

export interface Row {
  cells: Cell[];
  /** The heights of the middles of its first and last lines, leaving out the cells that span rows. */
  top: number;
  bottom: number;
}

/** In ems. Lines whose middles are closer than this are beside each other. */
const BESIDE = 0.8;

export const shareColumn = (a: Cell, b: Cell): boolean => a.first <= b.last && b.first <= a.last;
export const isBeside = (cell: Cell, other: { top: number; bottom: number }): boolean =>
  Math.max(cell.top, other.top) - Math.min(cell.bottom, other.bottom) < BESIDE * cell.size;

/** Each cell is in the first row that its text is beside. */
export function rowsOf(cells: Cell[], table: Pieces): Row[] {
  const spanning = new Set(cells.filter((cell) => isBesideSeveral(cell, cells)));
  let rows: Row[] = [];
  for (const cell of cells) {
    if (spanning.has(cell)) continue;
    const row = rows.at(-1);
    if (row && isBeside(cell, row) && hasRoom(row, cell)) {
      row.cells.push(cell);
      row.bottom = Math.max(row.bottom, cell.bottom);
    } else rows.push(rowOf(cell));
  }
  for (const cell of spanning) {
    const row = rows.find((row) => isBeside(cell, row) && hasRoom(row, cell));
    if (row) row.cells.push(cell);
    else rows = [...rows, rowOf(cell)].sort((a, b) => a.top - b.top);
  }
  return withoutStrays(rows, table);
}

const rowOf = (cell: Cell): Row => ({ cells: [cell], top: cell.top, bottom: cell.bottom });
export const hasRoom = (row: Row, cell: Cell): boolean =>
  !row.cells.some((other) => other !== cell && shareColumn(other, cell));

function isBesideSeveral(cell: Cell, cells: Cell[]): boolean {
  const beside = cells.filter((other) => isBeside(cell, other) && !shareColumn(cell, other));
  return beside.some((a) => beside.some((b) => a.bottom < b.top && shareColumn(a, b)));
}

/** A cell that is centred between two rows, or set lower than its neighbours within one pair of rules, makes no row. */
function withoutStrays(rows: Row[], { edges, headEnd }: Pieces): Row[] {
  const steps = rows.slice(1).map((row, i) => row.top - rows[i].bottom);
  const isParted = (upper: Row, lower: Row): boolean =>
    lower.cells.some(({ box }) => isRuledBetween(edges, upper.bottom, lower.top, box));
  const isRuled = rows.slice(1).filter((row, i) => isParted(rows[i], row)).length > Math.max(2, 0.75 * steps.length);
  const kept: Row[] = [];
  for (const [i, row] of rows.entries()) {
    const [above, below] = [kept.at(-1), rows.at(i + 1)];
    const fits = (other: Row): boolean => row.cells.every((cell) => hasRoom(other, cell));
    if (above && fits(above) && !isParted(above, row)) {
      const plain = steps.filter((_, j) => rows[j].cells.some((cell) => !hasRoom(rows[j + 1], cell)));
      const isBetween = below && fits(below) && below.top - above.bottom < 1.35 * median(plain);
      if (isBetween || (isRuled && row.top > headEnd)) {
        above.cells.push(...row.cells);
        continue;
      }
    }
    kept.push(row);
  }
  return kept;
}
