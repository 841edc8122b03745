/** What a table is made of: the words, rules and tints of a page, turned so that the table reads upright. */
import {
  boundsOf,
  height,
  mapBox,
  mapQuad,
  shareInside,
  grow,
  area,
  width,
  type Box,
  type Matrix,
} from '../../../core/geometry.ts';
import type { PageContent, TextRun } from '../../../sources/pdf/content/content.ts';

export interface Word {
  text: string;
  box: Box;
  size: number;
  font: string;
  /** Its place in the order of painting, which most typesetters do cell by cell. */
  order: number;
}

/** The font of the words that are read from pixels. */
export const READ_FONT = 'read from pixels';

export interface Material {
  words: Word[];
  /** Level lines, each joined from the strokes that it is drawn in. */
  rules: Box[];
  /** Plumb lines. */
  bars: Box[];
  /** Filled rectangles. */
  tints: Box[];
  /** Pictures and drawings. */
  art: Box[];
}

/** In points: the thickest rule, the widest break in one, the shortest, and how far its strokes may be out of line. */
const RULE = { thickness: 3.2, gap: 2.5, length: 5, drift: 0.8 };
/** A row of dots or dashes that is typed and stands for a rule. */
const TYPED_RULE = /^[._·…-]{12,}$/;
/** More than a table has cells. The tints of a page with more are a picture's. */
const MAX_TINTS = 3000;

/** `toUpright` maps the page's points to the result. */
export function materialOf({ runs, marks }: PageContent, toUpright: Matrix): Material {
  const words: Word[] = [];
  const blocks: Box[] = [];
  const art: Box[] = [];
  const scale = Math.hypot(toUpright[0], toUpright[1]);
  for (const run of runs) {
    if (!run.visible) continue;
    const box = boundsOf(mapQuad(toUpright, run.quad));
    const size = run.size * scale;
    if (TYPED_RULE.test(run.words.map(({ text }) => text).join(''))) {
      blocks.push([box[0], box[3] - 0.3 * size, box[2], box[3] - 0.25 * size]);
      continue;
    }
    for (const { text, quad } of wordsOf(run, toUpright))
      words.push({ text, box: boundsOf(mapQuad(toUpright, quad)), size, font: run.font, order: words.length });
  }
  for (const { kind, box } of marks) {
    const upright = mapBox(toUpright, box);
    (kind === 'block' || isThin(upright) ? blocks : art).push(upright);
  }
  return { words, art, ...linesAndTints(blocks) };
}

/** A head that is set on end is one word, however many it has. */
function wordsOf(run: TextRun, toUpright: Matrix): TextRun['words'] {
  const [[x0, y0], [x1, y1]] = mapQuad(toUpright, run.quad);
  const isLevel = x1 - x0 >= 8 * Math.abs(y1 - y0);
  return isLevel ? run.words : [{ text: run.words.map(({ text }) => text).join(' '), quad: run.quad }];
}

const isThin = (box: Box): boolean => Math.min(width(box), height(box)) <= RULE.thickness;
const transposed = ([x0, y0, x1, y1]: Box): Box => [y0, x0, y1, x1];

export function linesAndTints(blocks: Box[]): Pick<Material, 'rules' | 'bars' | 'tints'> {
  const level = (boxes: Box[]): Box[] =>
    joinLevel(
      boxes.filter((box) => height(box) <= RULE.thickness),
      RULE.gap,
    ).filter((box) => width(box) >= RULE.length);
  return {
    rules: level(blocks),
    bars: level(blocks.map(transposed)).map(transposed),
    tints: outermost(blocks.filter((box) => !isThin(box))),
  };
}

/** Joins the boxes that are level with each other and no more than `gap` apart. */
export function joinLevel(boxes: Box[], gap: number): Box[] {
  const middle = (box: Box): number => (box[1] + box[3]) / 2;
  const rows: Box[][] = [];
  for (const box of boxes.toSorted((a, b) => middle(a) - middle(b))) {
    const row = rows.at(-1);
    if (row && middle(box) - middle(row[0]) <= RULE.drift) row.push(box);
    else rows.push([box]);
  }
  return rows.flatMap((row) => {
    const joined: Box[] = [];
    for (const box of row.sort((a, b) => a[0] - b[0])) {
      const last = joined.at(-1);
      if (last && box[0] - last[2] <= gap) last[2] = Math.max(last[2], box[2]);
      else joined.push([...box]);
    }
    return joined;
  });
}

/** A word processor tints a cell, and then each line in it again. */
function outermost(tints: Box[]): Box[] {
  if (tints.length > MAX_TINTS) return [];
  const kept: Box[] = [];
  for (const tint of tints.toSorted((a, b) => area(b) - area(a))) {
    const isLineOfCell = (cell: Box): boolean =>
      shareInside(tint, grow(cell, 0.5)) > 0.99 && width(tint) < width(cell) - 2 && width(tint) > width(cell) - 16;
    if (!kept.some(isLineOfCell)) kept.push(tint);
  }
  return kept;
}

/** The part of the material that lies in `box`. */
export function within({ words, rules, bars, tints, art }: Material, box: Box): Material {
  const touches = (mark: Box): boolean => shareInside(grow(mark, 0.1), grow(box, 2)) > 0;
  return {
    words: words.filter((word) => shareInside(grow(word.box, 0.1), box) > 0.5),
    rules: rules.filter(touches),
    bars: bars.filter(touches),
    tints: tints.filter(touches),
    art: art.filter(touches),
  };
}

/** Upside down, so that what is written for going down a page also goes up it. */
export const flipBox = ([x0, y0, x1, y1]: Box): Box => [x0, -y1, x1, -y0];

export const flipped = ({ words, rules, bars, tints, art }: Material): Material => ({
  words: words.map((word) => ({ ...word, box: flipBox(word.box) })),
  rules: rules.map(flipBox),
  bars: bars.map(flipBox),
  tints: tints.map(flipBox),
  art: art.map(flipBox),
});
