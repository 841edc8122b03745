import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Box } from '../../src/core/geometry.ts';
import { gridOf } from '../../src/stages/tables/grid/grid.ts';
import { stack } from '../../src/stages/tables/grid/stack.ts';
import type { Word } from '../../src/stages/tables/page/material.ts';

const [SIZE, LETTER] = [8, 4];
const figures = fc.integer({ min: 1, max: 99_999 }).map((value) => String(value / 10));
const tables = fc
  .integer({ min: 2, max: 7 })
  .chain((columns) =>
    fc
      .array(fc.array(figures, { minLength: columns, maxLength: columns }), { minLength: 2, maxLength: 12 })
      .map((body) => [
        body[0].map((_, column) => `Head${column}`),
        ...body.map((row, i) => [`Group${i}`, ...row.slice(1)]),
      ]),
  );
const styles = fc.record({
  /** The share of a cell's spare room that lies to the left of its text. */
  align: fc.constantFrom(0, 0.5, 1),
  gutter: fc.integer({ min: 10, max: 60 }),
  pitch: fc.integer({ min: 10, max: 20 }),
  isRuled: fc.boolean(),
});

function read(
  rows: string[][],
  { align, gutter, pitch, isRuled }: { align: number; gutter: number; pitch: number; isRuled: boolean },
) {
  const room = 7 * LETTER;
  const words = rows.flatMap((row, r) =>
    row.map((text, c): Word => {
      const x = c * (room + gutter) + align * (room - text.length * LETTER);
      return {
        text,
        box: [x, r * pitch, x + text.length * LETTER, r * pitch + SIZE],
        size: SIZE,
        font: 'Sans',
        order: r * row.length + c,
      };
    }),
  );
  const box: Box = [0, -1, rows[0].length * (room + gutter), rows.length * pitch];
  const rules = isRuled ? [-1, pitch - 1, box[3]].map((y): Box => [0, y, box[2], y + 0.4]) : [];
  return gridOf({ words: words.filter(({ text }) => text), rules, bars: [], tints: [], art: [] }, box, (a, b) =>
    `${a} ${b}`.trim(),
  );
}

it('reads back any table of figures, however it is aligned and spaced', async () => {
  await fc.assert(fc.property(tables, styles, (rows, style) => void expect(read(rows, style).rows).toEqual(rows)));
});

it('joins a table that is cut anywhere, with its head once', async () => {
  await fc.assert(
    fc.property(tables, styles, fc.nat(), (rows, style, at) => {
      const cut = 2 + (at % (rows.length - 2));
      const [first, next] = [rows.slice(0, cut), [rows[0], ...rows.slice(cut)]].map((part) => read(part, style));
      expect(stack(first, next).rows).toEqual(rows);
    }),
  );
});
