/** Pages printed two to a sheet are parted, and each is enlarged to the size at which the layout's distances hold. */
import { commonest } from '../../../core/collections.ts';
import { centre, compose, invert, mapBox, TURNS, type Box, type Matrix } from '../../../core/geometry.ts';
import { hullOf, turnBox, type Rotation } from './boxes.ts';
import { pageBox, type Sheet } from './sheet.ts';
import { emsWide, PROSE_WIDTH } from './typography.ts';

/** In points, how far something may reach over the fold. */
const BLEED = 4;
/** The least share of the sheet's width that the two inner margins take. */
const MARGINS = 0.045;

/** Each leaf keeps the `page` of its sheet. */
export function leavesOf(sheets: Sheet[]): Sheet[] {
  const wide = sheets.map(upright).map((sheet) => (sheet.width > sheet.height ? sheet : undefined));
  const clear = new Set(wide.filter((sheet) => sheet && hasClearFold(sheet)));
  // A lone wide page with a gap down its middle is a figure or a table, so most of the file must be spreads.
  const spreads = [...clear].filter((sheet) => sheet && hasProseOnBothSides(sheet));
  if (2 * spreads.length < sheets.length) return sheets;
  return sheets.flatMap((sheet, i) => (wide[i] && clear.has(wide[i]) ? halvesOf(wide[i]) : [sheet]));
}

/** Printers turn the two pages on their side. */
function upright(sheet: Sheet): Sheet {
  const turn = commonest(sheet.lines, ({ rotation }) => rotation, emsWide);
  if (!turn || sheet.width > sheet.height) return sheet;
  const [x0, y0, x1, y1] = turnBox([0, 0, sheet.width, sheet.height], 0, turn);
  return { ...moved(sheet, compose([1, 0, 0, 1, -x0, -y0], TURNS[turn]), turn), width: x1 - x0, height: y1 - y0 };
}

function hasClearFold({ width, lines, marks }: Sheet): boolean {
  const crosses = (box: Box): boolean => box[0] < width / 2 - BLEED && box[2] > width / 2 + BLEED;
  return !lines.map(pageBox).some(crosses) && !marks.some(({ box, kind }) => kind !== 'rule' && crosses(box));
}

/** Two margins meet at a fold, which sets it apart from the gutter between two columns. */
function hasProseOnBothSides({ width, lines }: Sheet): boolean {
  const prose = lines.filter((line) => !line.rotation && emsWide(line) > PROSE_WIDTH);
  const [left, right] = [true, false].map((isLeft) => hullOf(prose.filter(({ box }) => box[0] < width / 2 === isLeft)));
  const gap = right[0] - left[2];
  return Number.isFinite(gap) && gap > MARGINS * width;
}

function halvesOf(sheet: Sheet): Sheet[] {
  const fold = sheet.width / 2;
  const scale = sheet.width / sheet.height;
  return [0, fold].map((left) => {
    const isOn = (box: Box): boolean => centre(box)[0] < fold === (left === 0);
    const lines = sheet.lines.filter((line) => isOn(pageBox(line)));
    const half = { ...sheet, lines, marks: sheet.marks.filter(({ box }) => isOn(box)) };
    return { ...moved(half, [scale, 0, 0, scale, -left * scale, 0], 0), width: fold * scale, height: sheet.width };
  });
}

function moved(sheet: Sheet, matrix: Matrix, turn: Rotation): Sheet {
  const scale = Math.hypot(matrix[0], matrix[1]);
  return {
    ...sheet,
    lines: sheet.lines.map((line) => {
      const rotation = ((line.rotation + 360 - turn) % 360) as Rotation;
      return { ...line, rotation, size: line.size * scale, box: turnBox(mapBox(matrix, pageBox(line)), 0, rotation) };
    }),
    marks: sheet.marks.map((mark) => ({ ...mark, box: mapBox(matrix, mark.box) })),
    toPage: compose(sheet.toPage, invert(matrix)),
    turn: ((sheet.turn + turn) % 360) as Rotation,
  };
}
