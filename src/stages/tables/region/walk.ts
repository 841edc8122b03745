/** Walks down a strip of the page, and tells where the table in it starts and ends. */
import { centre, collide, grow, overlapX, overlapY, union, width, type Box } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import { joinLevel } from '../page/material.ts';
import { bandsOf, phrasesOf, type Band } from '../page/phrases.ts';
import type { TablePage } from '../page/table-page.ts';

/** From `top` down, between two sides. */
export interface Strip {
  left: number;
  right: number;
  top: number;
}

export interface Stretch {
  box: Box;
  /** The lines between the strip's top and the table, and those that follow the table. */
  before: Band[];
  after: Band[];
  /** How many of its lines have several cells, and how many such a line usually has. */
  rows: number;
  columns: number;
  /** Whether a rule runs over it, and another through or under it. */
  isRuled: boolean;
  /** Whether nothing else stands between it and the end of the page. */
  endsPage: boolean;
}

/** In ems. */
const GAPS = {
  /** The narrowest that parts cells beyond doubt. */
  cell: 0.8,
  /** The most white within a table, and the most after a rule across it. */
  white: 4.5,
  afterRule: 2.2,
  /** How far a line may jut out of the strip. */
  jut: 3,
};
/** In points, the widest break in a rule that is drawn column by column. */
export const RULE_BREAK = 7;
/** The shares of the strip's width that a rule across it takes, and that a note takes. */
const SHARES = { rule: 0.9, note: 0.6 };

/** The rules of the page, and the upper and lower edges of its tints. */
export function edgesOf({ material: { rules, tints } }: TablePage): Box[] {
  const edges = tints.flatMap(([x0, y0, x1, y1]): Box[] => [
    [x0, y0, x1, y0],
    [x0, y1, x1, y1],
  ]);
  return joinLevel([...rules, ...edges], RULE_BREAK);
}

export function walk(page: TablePage, strip: Strip): Stretch | null {
  const { bands, bottom } = bandsIn(page, strip);
  const span: Box = [strip.left, strip.top, strip.right, bottom];
  const rules = edgesOf(page)
    .filter((rule) => overlapX(rule, span) > SHARES.rule * width(span) && width(span) > SHARES.rule * width(rule))
    .map((rule) => centre(rule)[1])
    .filter((y) => y > strip.top - 1 && y < bottom);
  const firstRow = bands.findIndex(isRow);
  const opening = rules.find((y) => y < (bands.at(Math.max(0, firstRow))?.y ?? 0));
  const start = opening === undefined ? headStart(bands, firstRow, span) : bands.findIndex(({ y }) => y > opening);
  if (start < 0) return null;
  const own = bands.slice(start);
  const end =
    firstRow < 0 ? own.findLastIndex(({ y }) => y < (rules.at(-1) ?? -Infinity)) + 1 : endOf(own, rules, span);
  if (end < 1) return null;

  const [kept, after] = [own.slice(0, end), own.slice(end)];
  const hull = union(kept.map(({ box }) => box));
  const closing = rules.find((y) => y > kept[end - 1].y && y < (after.at(0)?.y ?? Infinity));
  const [left, , right] = rules.length ? span : hull;
  const rows = kept.filter(isRow);
  return {
    box: union([hull, [left, opening ?? hull[1], right, closing ?? hull[3]]]),
    before: bands.slice(0, start),
    after,
    rows: rows.length,
    columns: median(rows.map(({ phrases }) => phrases.length)) ?? 1,
    isRuled: opening !== undefined && rules.some((y) => y > kept[0].y && y <= (closing ?? hull[3])),
    endsPage: bottom >= page.bounds[3] && after.length <= 1,
  };
}

/** A cell that is centred beside a wrapped one stands on a line of its own. */
function isRow({ phrases, box }: Band, i: number, bands: Band[]): boolean {
  const isBeside = (other?: Band): boolean =>
    !!other && overlapY(other.box, box) > 1 && overlapX(other.box, box) < -other.size;
  return phrases.length > 1 || isBeside(bands[i - 1]) || isBeside(bands[i + 1]);
}

/** A footnote's mark may stand apart from its words. */
function isNote({ phrases, size }: Band, span: Box): boolean {
  const isMarked =
    phrases.length > 1 && phrases[0].text.length <= 2 && phrases[1].box[0] - phrases[0].box[2] < 2 * size;
  const words = isMarked ? phrases.slice(1) : phrases;
  return (
    words.length === 1 && width(words[0].box) > SHARES.note * width(span) && phrases[0].box[0] < span[0] + 3 * size
  );
}

/** With no rule on top, the head starts at the first row, or at the indented lines just over it. */
function headStart(bands: Band[], firstRow: number, span: Box): number {
  const isOverhead = ({ box, size }: Band): boolean =>
    box[0] > span[0] + 3 * size && width(box) < SHARES.note * width(span);
  let start = firstRow;
  while (start > 0 && isOverhead(bands[start - 1])) start--;
  return start;
}

/** The lines of the strip, down to the first thing that no table holds. */
function bandsIn(page: TablePage, { left, right, top }: Strip): { bands: Band[]; bottom: number } {
  const { words, bars, art } = page.material;
  const strip: Box = [left, top, right, Infinity];
  const walls = page.walls.filter((wall) => overlapX(wall, strip) > 2 && centre(wall)[1] > top);
  const floor = Math.min(...walls.map((wall) => wall[1]));
  const below = words.filter(({ box }) => centre(box)[1] > top && centre(box)[1] < floor);
  const phrases = phrasesOf(below, GAPS.cell, bars).filter(({ box }) => overlapX(box, strip) > 0);
  const bridges = [...bars, ...art].filter((box) => collide(grow(box, 1), strip));
  const bands: Band[] = [];
  let reached = top;
  for (const band of bandsOf(phrases)) {
    const { box, size } = band;
    const white: Box = [left, reached + 2 * size, right, box[1] - 2 * size];
    const isFar = box[1] - reached > GAPS.white * size && !bridges.some((bridge) => collide(grow(bridge, 1), white));
    const isFoot = box[1] > page.bounds[3] - 1 && box[1] - reached > size;
    if (isFoot) break;
    const juts = box[0] < left - GAPS.jut * size || box[2] > right + GAPS.jut * size;
    if (isFar || juts || band.phrases.some(page.isProse)) return { bands, bottom: box[1] };
    bands.push(band);
    reached = Math.max(reached, box[3]);
  }
  return { bands, bottom: floor };
}

/** How many of the lines belong to the table. Those of the rest that come first are its notes. */
function endOf(bands: Band[], rules: number[], span: Box): number {
  const ruleAbove = (i: number): number | undefined => rules.find((y) => y > bands[i - 1].y && y < bands[i].y);
  const rows: Band[] = [];
  let [end, isClosed] = [0, false];
  for (const [i, band] of bands.entries()) {
    const hasRuleBelow = rules.some((y) => y > band.y);
    if (rows.length >= 2) {
      const rule = ruleAbove(i);
      const white = (band.box[1] - Math.max(rule ?? -Infinity, bands[i - 1].box[3])) / band.size;
      const cells = median(rows.map(({ phrases }) => phrases.length));
      const isAlike = Math.abs(band.size / median(rows.map(({ size }) => size)) - 1) < 0.06;
      const carriesOn =
        isAlike && white < 1.3 && bands.slice(i, i + 3).some(({ phrases }) => phrases.length >= Math.min(3, cells));
      isClosed ||= !hasRuleBelow && (isNote(band, span) || (rule !== undefined && !carriesOn));
      isClosed ||=
        band.box[1] - bands[i - 1].box[3] > GAPS.afterRule * band.size &&
        bands.slice(end, i).some((other) => isNote(other, span));
      if (isClosed || ((rule !== undefined || end < i) && white > GAPS.afterRule && !(hasRuleBelow && isAlike))) break;
    }
    if (isRow(band, i, bands) && !(rows.length >= 2 && isNote(band, span) && (end < i || ruleAbove(i) !== undefined))) {
      rows.push(band);
      end = i + 1;
    }
  }
  // The last row's cells may run on for some lines.
  const firstWidth = median(rows.map(({ phrases }) => (phrases.at(1) ?? phrases[0]).box[0]));
  // A table that is yet to be filled in has nothing under its head but its first column.
  if (
    end > 0 &&
    end < Math.min(4, bands.length) &&
    rules.filter((y) => y > bands[end - 1].y).length === 2 &&
    !isNote(bands[end], span)
  )
    end++;
  for (; end > 0 && end < bands.length; end++) {
    const { box, y, size } = bands[end];
    const closing = rules.find((rule) => rule > y);
    const isOwnRow =
      closing !== undefined && closing < y + 1.5 * size && Math.abs(size / bands[end - 1].size - 1) < 0.03;
    if (ruleAbove(end) !== undefined && !isOwnRow) break;
    const isClose = y - bands[end - 1].y < 1.45 * size;
    const isAcross = box[0] < span[0] + 2 * size && box[2] > firstWidth;
    if (isAcross || !(closing !== undefined || (isClose && box[0] > span[0] + 0.5 * size))) break;
  }
  return end;
}
