/** Works out which columns a cell covers beyond those that its text stands in. */
import { least } from '../../../core/collections.ts';
import { centre, overlapX, overlapY, union, width, type Box } from '../../../core/geometry.ts';
import type { Cell } from './cells.ts';
import type { Pieces } from './pieces.ts';
import { isBeside, type Row } from './rows.ts';

type Range = Pick<Cell, 'first' | 'last'>;

interface Setting extends Pieces {
  rows: Row[];
  /** The bounds of each column's own text. */
  columns: Box[];
}

/** In ems, how far off the middle of its span a centred cell may be. */
const OFF_CENTRE = 1;

/** A cell spans the columns between the bars beside it, or those of the rule under it, or those that it is centred on. */
export function widenCells(rows: Row[], table: Pieces): void {
  const cells = rows.flatMap(({ cells }) => cells);
  const columns = table.sides.slice(1).map((right, i): Box => {
    const own = cells.filter(({ first, last }) => first === i && last === i);
    return own.length ? union(own.map(({ box }) => box)) : [table.sides[i], 0, right, 0];
  });
  const setting = { ...table, rows, columns };
  // In a fuller row of the body, an empty place is far more often just that.
  for (const row of rows.filter(({ top, cells }) => top < table.headEnd || cells.length <= (columns.length + 1) / 2)) {
    for (const cell of row.cells.sort((a, b) => a.first - b.first)) {
      const beside = cells.filter((other) => row.cells.includes(other) || isBeside(cell, other));
      const room = {
        first: Math.max(0, ...beside.filter(({ last }) => last < cell.first).map(({ last }) => last + 1)),
        last: Math.min(
          columns.length - 1,
          ...beside.filter(({ first }) => first > cell.last).map(({ first }) => first - 1),
        ),
      };
      if (room.first === cell.first && room.last === cell.last) continue;
      const ruled = [betweenBars(cell, setting), overRule(cell, setting)].find(
        (range) => range && range.first >= room.first && range.last <= room.last,
      );
      Object.assign(cell, ruled ?? centredOn(cell, row, room, setting));
    }
  }
}

function rangeBetween(left: number, right: number, cell: Cell, columns: Box[]): Range {
  const inside = [...columns.keys()].filter((i) => centre(columns[i])[0] > left && centre(columns[i])[0] < right);
  return { first: Math.min(cell.first, ...inside), last: Math.max(cell.last, ...inside) };
}

function betweenBars(cell: Cell, { bars, box, columns }: Setting): Range | undefined {
  const [middle] = centre(cell.box);
  const level = bars.filter((bar) => overlapY(bar, cell.box) > 0.5 * cell.size).map(([x]) => x);
  if (!level.length || !bars.some(([x]) => x > box[0] + cell.size && x < box[2] - cell.size)) return undefined;
  return rangeBetween(
    Math.max(...level.filter((x) => x < middle)),
    Math.min(...level.filter((x) => x > middle)),
    cell,
    columns,
  );
}

function overRule(cell: Cell, { edges, rows, box, columns }: Setting): Range | undefined {
  const below = rows.find(({ top }) => top > cell.bottom + 0.5 * cell.size)?.bottom ?? -Infinity;
  const under = edges.filter(
    (edge) => edge[1] > cell.bottom && edge[1] < below && overlapX(edge, cell.box) > 0.8 * width(cell.box),
  );
  const rule = least(under, (edge) => edge[1] - width(edge) / 1000);
  return rule && width(rule) < 0.95 * width(box) ? rangeBetween(rule[0], rule[2], cell, columns) : undefined;
}

/** The widest range that the cell is in the middle of, unless it is flush with the cells under it. */
function centredOn(cell: Cell, row: Row, room: Range, { rows, columns, box, headEnd }: Setting): Range | undefined {
  const isInHead = row.top < headEnd;
  const isFlush = (under: Cell): boolean => under.first === cell.first && Math.abs(under.box[0] - cell.box[0]) < 0.5;
  const body = rows.filter(({ top, cells }) => top > Math.max(headEnd, row.top) && cells.length > 1);
  if (cell.first === cell.last && body.some(({ cells }) => cells.some(isFlush))) return undefined;

  const isCentred = (left: number, right: number): boolean =>
    Math.abs((left + right) / 2 - centre(cell.box)[0]) < OFF_CENTRE * cell.size;
  if (room.last - room.first === columns.length - 1 && isCentred(box[0], box[2])) return room;
  if (!isInHead && cell.first === cell.last) return undefined;
  // A head over other heads leaves out the column of the rows' names.
  const from =
    isInHead && rows.some(({ top }) => top > cell.bottom && top < headEnd) ? Math.max(room.first, 1) : room.first;
  const ranges: Range[] = [];
  for (let first = cell.first; first >= from; first--)
    for (let last = cell.last; last <= room.last; last++) ranges.push({ first, last });
  return least(ranges, ({ first, last }) => (isCentred(columns[first][0], columns[last][2]) ? first - last : Infinity));
}
