/** Gives each point a cell of its own, near where it lies, so that no thumbnail hides another. */
import { area, boundsOf, height, width, type Box, type Point } from '../../core/geometry.ts';

/** The empty cells are the gaps between clusters. */
const CELLS_PER_POINT = 2.6;
/** Columns for each row. */
const SHAPE = 1.25;

export interface Grid {
  columns: number;
  rows: number;
  /** The column and row of each point. */
  cells: Point[];
}

export function snapToGrid(points: Point[]): Grid {
  const rows = Math.ceil(Math.sqrt((points.length * CELLS_PER_POINT) / SHAPE));
  const columns = Math.ceil(rows * SHAPE);
  const bounds = boundsOf(points);
  const wishes = points.map(([x, y]) => [
    ((x - bounds[0]) / (width(bounds) || 1)) * columns,
    ((y - bounds[1]) / (height(bounds) || 1)) * rows,
  ]);
  const cells: Point[] = [];

  /** Halves the region. A point goes to the half where it lies, unless that is full. */
  function deal(members: number[], region: Box): void {
    if (!members.length) return;
    if (area(region) === 1) return void (cells[members[0]] = [region[0], region[1]]);
    const axis = width(region) >= height(region) ? 0 : 1;
    const middle = Math.floor((region[axis] + region[axis + 2]) / 2);
    const [first, second] = [region.with(axis + 2, middle), region.with(axis, middle)] as Box[];
    members.sort((a, b) => wishes[a][axis] - wishes[b][axis]);
    const wishing = members.filter((i) => wishes[i][axis] < middle).length;
    const cut = Math.min(Math.max(wishing, members.length - area(second)), area(first));
    deal(members.slice(0, cut), first);
    deal(members.slice(cut), second);
  }
  deal([...points.keys()], [0, 0, columns, rows]);

  const [left, top, right, bottom] = boundsOf(cells);
  return { columns: right - left + 1, rows: bottom - top + 1, cells: cells.map(([x, y]) => [x - left, y - top]) };
}
