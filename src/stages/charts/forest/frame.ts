/** Rows of printed estimates with a mark beside each are one forest plot, whatever else their columns suggest. */
import { least } from '../../../core/collections.ts';
import { boundsOf, grow, union } from '../../../core/geometry.ts';
import type { Run } from '../axes/runs.ts';
import { isInText } from '../plot.ts';
import type { Framed } from '../seeing/plots.ts';
import type { Spots } from '../seeing/spots.ts';
import type { Text } from '../seeing/texts.ts';
import { rowsOf } from './rows.ts';

export function forestIn(texts: Text[], spots: Spots, runs: readonly Run[]): Framed | undefined {
  const rows = rowsOf(texts).filter(({ estimate }) => estimate);
  const marks = rows.flatMap(({ level, cells }) => {
    // A large square beside a column of text may be taken for a key's swatch.
    const isFree = (x: number) => cells.every(({ box }) => x < box[0] || x > box[2]);
    const mark = [...spots.marker, ...spots.whiskerLow, ...spots.whiskerHigh, ...spots.swatch].find(
      ({ at, score }) => score > 0.25 && Math.abs(at[1] - level) < 3 && isFree(at[0]) && !isInText({ texts }, at),
    );
    return mark ? [mark.at] : [];
  });
  if (marks.length < Math.max(2, 0.5 * rows.length) || (rows.length < 3 && runs.some(({ direction }) => direction)))
    return undefined;
  const [top, foot] = [rows[0].level, rows[rows.length - 1].level];
  const marked = union([boundsOf(marks), [marks[0][0], top, marks[0][0], foot]]);
  const across = least(runs, ({ direction, line, box, evidence }) =>
    !direction && line > foot && box[0] < marked[2] && box[2] > marked[0] ? -evidence : Infinity,
  );
  const box = across ? union([grow(marked, 8), [across.box[0], top, across.box[2], across.line]]) : grow(marked, 40, 8);
  return { kind: 'forest', horizontal: true, box, runs: { across }, votes: [] };
}
