/** Running heads, page numbers, logos and watermarks: what comes back in the same place, page after page. */
import { commonest, least, tally } from '../../../core/collections.ts';
import { centre, collide, height, overlapY, type Box } from '../../../core/geometry.ts';
import { turnBox } from './boxes.ts';
import { parseLabel } from '../captions/labels.ts';
import { pageBox, type Line, type Sheet, type SheetMark } from './sheet.ts';
import { LONG_LINE } from './watermarks.ts';

/** The shares of the page's height and width that count as its margins. */
const MARGIN = { y: 0.115, x: 0.075 };
/** The share of the page's height down to which a book sets its running head. */
const LOWEST_HEAD = 0.135;
/** In points. Places are rounded to this. */
const GRID = 4;
/** In points. Smaller type that comes back in mid-page is the axis of a series of charts. */
const WATERMARK_SIZE = 20;
/** In long lines. */
const PAGE_OF_TEXT = 15;

/** How many of the pages have each key. */
const pagesWith = <Key>(pages: Key[][]): Map<Key, number> =>
  tally(
    pages.flatMap((keys) => [...new Set(keys)]),
    (key) => key,
  );

export function withoutFurniture(sheets: Sheet[]): Sheet[] {
  const lineKeys = sheets.map(({ lines }) => lines.map(lineKey));
  const markKeys = sheets.map(({ marks }) => marks.map(markKey));
  const [lineCounts, markCounts] = [pagesWith(lineKeys), pagesWith(markKeys)];
  const inMargins = sheets.length > 5 ? 3 : 2;
  const anywhere = Math.max(3, sheets.length / 2);

  const acrossText = pagesWith(
    sheets.map(({ marks, lines }, page) => {
      const prose = lines.filter(({ text }) => text.length > LONG_LINE).map(pageBox);
      return markKeys[page].filter(
        (key, i) => (markCounts.get(key) ?? 0) >= anywhere && prose.some((line) => collide(line, marks[i].box, 2)),
      );
    }),
  );

  return sheets.map((sheet, page) => {
    const isRunning = (line: Line, i: number): boolean => {
      const count = lineCounts.get(lineKeys[page][i]) ?? 0;
      if (count < inMargins || /^\(?\p{L}\)?$/u.test(line.text) || parseLabel(line.text)) return false;
      return isInMargin(pageBox(line), sheet) || (count >= anywhere && line.size > WATERMARK_SIZE);
    };
    const running = new Set([...sheet.lines.filter(isRunning), ...numberedHead(sheet)]);
    // The rest of a running head, such as a chapter's title, changes too often to be counted.
    const heads = [...running].filter((line) => line.rotation === 0 && isInMargin(line.box, sheet, 'y'));
    const isBesideHead = (line: Line): boolean =>
      line.rotation === 0 &&
      heads.some((head) => overlapY(head.box, line.box) > 0.6 * line.size) &&
      !parseLabel(line.text);
    const isDecoration = (mark: SheetMark, key: number): boolean => {
      return (
        (acrossText.get(key) ?? 0) >= 2 || ((markCounts.get(key) ?? 0) >= inMargins && isInMargin(mark.box, sheet))
      );
    };
    return {
      ...sheet,
      lines: sheet.lines.filter((line) => !running.has(line) && !isBesideHead(line)),
      marks: sheet.marks.filter((mark, i) => !isDecoration(mark, markKeys[page][i]) && !isTint(mark, sheet)),
    };
  });
}

/** On a page of text, artwork keeps within the margins, and a tint that runs off the paper is the journal's. */
function isTint({ kind, box }: SheetMark, { width, lines }: Sheet): boolean {
  const runsOff = kind === 'block' && (box[0] < 1 || box[2] > width - 1);
  return runsOff && lines.filter(({ text }) => text.length > LONG_LINE).length >= PAGE_OF_TEXT;
}

/** A page's number beside a few words, above all else, is a running head even if it never comes back. */
function numberedHead(sheet: Sheet): Line[] {
  const rotation =
    commonest(
      sheet.lines,
      (line) => line.rotation,
      ({ text }) => text.length,
    ) ?? 0;
  const lines = sheet.lines.filter((line) => line.rotation === rotation);
  const page = turnBox([0, 0, sheet.width, sheet.height], 0, rotation);
  const top = least(lines, ({ box }) => box[1]);
  if (!top || top.box[3] - page[1] > LOWEST_HEAD * height(page)) return [];
  const row = lines.filter(({ box }) => overlapY(box, top.box) > 0);
  const [numbers, words] = [/^\d{1,5}$/, /\p{L}{3} .* .*\p{L}{3}|^[\d.]+ \p{Lu}{4}/u].map((kind) =>
    row.filter(({ text }) => kind.test(text) && !parseLabel(text)),
  );
  const isClear = sheet.marks.every((mark) => mark.kind === 'rule' || turnBox(mark.box, 0, rotation)[1] > top.box[3]);
  return row.length === 2 && numbers.length === 1 && words.length === 1 && isClear ? row : [];
}

function lineKey({ text, box, rotation }: Line): string {
  return `${rotation} ${Math.round(centre(box)[1] / GRID)} ${Math.round(centre(box)[0] / (10 * GRID))} ${text.replace(/\d+/g, '#')}`;
}

/** Its four edges as the digits of one number. A sheet is less than 2,048 steps of the grid across. */
const markKey = ({ box }: SheetMark): number => box.reduce((key, edge) => 2048 * key + Math.round(edge / GRID), 0);

function isInMargin(box: Box, { width, height }: Sheet, axis?: 'y'): boolean {
  if (box[3] < MARGIN.y * height || box[1] > (1 - MARGIN.y) * height) return true;
  return !axis && (box[2] < MARGIN.x * width || box[0] > (1 - MARGIN.x) * width);
}
