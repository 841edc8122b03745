/** Tells artwork from the tables, boxes of text and portraits that also stand without a figure's caption. */
import { sum } from '../../../core/collections.ts';
import { area, collide, grow, height, shareInside, width, type Box } from '../../../core/geometry.ts';
import { hullOf } from '../page/boxes.ts';
import { linesIn, pageBox, type Line, type Sheet } from '../page/sheet.ts';

/** Shares of the area: the most that text covers in artwork, and the least over which its pictures or shapes spread. */
const SHARE = { text: 0.16, spread: 0.4 };
/** In points: the widest portrait of an author, and the rim on which the corners of a rounded frame lie. */
const SIZES = { portrait: 110, rim: 8 };
/** The fewest bars, rules or rows that show a pattern. */
const FEW = 3;

export function isPictorial(box: Box, sheet: Sheet): boolean {
  const lines = linesIn(box, sheet);
  const boxes = lines.map(pageBox);
  if (sum(boxes, area) > SHARE.text * area(box)) return false;
  const marks = sheet.marks.filter((mark) => shareInside(mark.box, box) > 0.9);
  const pictures = marks.filter(({ kind }) => kind === 'picture');
  if (sum(pictures, (picture) => area(picture.box)) > SHARE.spread * area(box)) return width(box) > SIZES.portrait;

  const inner = grow(box, -SIZES.rim, 0);
  const shapes = marks.filter((mark) => mark.kind === 'drawing' && shareInside(mark.box, inner) === 1);
  if (area(hullOf(shapes)) > SHARE.spread * area(box)) return true;

  // What is left has only level and plumb lines. A chart has bars, or a scale, where a table has rows of cells.
  const bare = marks.filter((mark) => !boxes.some((line) => collide(line, mark.box, 1)));
  const bars = bare.filter(({ kind }) => kind === 'block');
  const hasBars = [0, 3].some((foot) => {
    const level = Map.groupBy(bars, ({ box }) => Math.round(box[foot]));
    return [...level.values()].some((row) => new Set(row.map(({ box }) => Math.round(area(box)))).size >= FEW);
  });
  return hasBars || (hasScale(lines) && !hasRowsOfCells(boxes, box));
}

/** Numbers in a column or a row that count on by one step. */
function hasScale(lines: Line[]): boolean {
  const numbers = lines.filter(({ text }) => /^[-−]?[\d.]+%?$/.test(text));
  return [2, 3].some((edge) =>
    [...Map.groupBy(numbers, ({ box }) => Math.round(box[edge] / 2)).values()].some((scale) => {
      const values = scale.map(({ text }) => parseFloat(text.replace('−', '-'))).sort((a, b) => a - b);
      const steps = values.slice(1).map((value, i) => (value - values[i]).toPrecision(2));
      return scale.length >= FEW && new Set(steps).size === 1 && Number(steps[0]) > 0;
    }),
  );
}

function hasRowsOfCells(lines: Box[], box: Box): boolean {
  const rows = [...Map.groupBy(lines, (line) => Math.round(line[3] / 2)).values()].filter((row) => row.length > 1);
  return rows.length >= FEW && sum(rows, ([line]) => height(line)) > SHARE.text * height(box);
}
