/** Puts the parts of a table that runs over pages one under the other. */
import { least } from '../../../core/collections.ts';
import { isPointer } from '../labels.ts';
import type { Grid } from './grid.ts';

const columnsOf = ({ sides }: Grid): number => sides.length - 1;
const lettersOf = (rows: string[][]): string =>
  [
    ...rows
      .flat()
      .join('')
      .replace(/[^\p{L}\p{N}]/gu, ''),
  ]
    .sort()
    .join('');

export const repeatsHead = (first: Grid, next: Grid): boolean =>
  first.headRows > 0 && lettersOf(first.rows.slice(0, first.headRows)) === lettersOf(next.rows.slice(0, next.headRows));

export function stack(first: Grid, next: Grid): Grid {
  const wider = columnsOf(next) > columnsOf(first) ? next : first;
  const [upper, lower] = [first, next].map((grid) => fitted(grid, wider));
  let skipped = repeatsHead(first, next) ? next.headRows : 0;
  if (isPointer(next.rows.at(skipped)?.join('') ?? '')) skipped++;
  const moved = lower.spans
    .filter(({ row }) => row >= skipped)
    .map((span) => ({ ...span, row: span.row - skipped + upper.rows.length }));
  return { ...upper, rows: [...upper.rows, ...lower.rows.slice(skipped)], spans: [...upper.spans, ...moved] };
}

/** A column that is empty on one page is not seen there. The others go to the nearest of `wider`'s, in order. */
function fitted(grid: Grid, wider: Grid): Grid {
  const spare = columnsOf(wider) - columnsOf(grid);
  if (!spare) return grid;
  const middle = ({ sides }: Grid, i: number): number =>
    ((sides[i] + sides[i + 1]) / 2 - sides[0]) / (sides[sides.length - 1] - sides[0]);
  const places: number[] = [];
  for (let i = 0; i < columnsOf(grid); i++) {
    const isOpen = (j: number): boolean => j > (places.at(-1) ?? -1) && j <= i + spare;
    places.push(
      least(wider.rows[0].keys(), (j) => (isOpen(j) ? Math.abs(middle(wider, j) - middle(grid, i)) : Infinity)) ?? i,
    );
  }
  return {
    ...grid,
    sides: wider.sides,
    rows: grid.rows.map((row) => wider.rows[0].map((_, j) => row[places.indexOf(j)] ?? '')),
    spans: grid.spans.map((span) => ({
      ...span,
      column: places[span.column],
      columns: places[span.column + span.columns - 1] - places[span.column] + 1,
    })),
  };
}
