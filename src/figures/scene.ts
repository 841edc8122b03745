/** Sorts what is on a page into the walls that bound a figure and the pieces that may belong to one. */
import { area, grow, height, shareInside, width, type Box } from '../core/geometry';
import { cluster, collide, gapBetween, overlapY } from './boxes';
import type { CaptionBlock } from './captions';
import { pageBox, type Line, type Sheet, type SheetMark } from './sheet';
import { sum } from './tally';
import { emsWide, paragraphsOf, PROSE_WIDTH, sameSize, type BodyStyle, type Paragraph } from './typography';

export interface Piece {
  /** A `grid` has only rules and blocks, as a table or a bar chart does. A `rule` stands alone. */
  kind: 'picture' | 'drawing' | 'grid' | 'rule' | 'label' | 'prose';
  box: Box;
}

export interface Scene {
  /** Running text, which no figure overlaps. */
  walls: Box[];
  pieces: Piece[];
}

/** In points. */
const SIZES = {
  /** The shortest side of a frame, and the most that its rounded corners take off it. */
  frameSide: 18,
  corner: 7,
  /** A rule, or a row of them, is no thicker. */
  rule: 4,
  /** From the side of a box in a flowchart to the text in it. */
  padding: 30,
};

export function sceneOf(sheet: Sheet, captions: CaptionBlock[], body: BodyStyle): Scene {
  const inCaptions = new Set(captions.flatMap(({ lines }) => lines));
  const captionBoxes = captions.filter(({ lines, label }) => label.rest || lines.length > 1).map(pageBox);
  const paragraphs = paragraphsOf(
    sheet.lines.filter((line) => !inCaptions.has(line)),
    body,
  );
  const prose = paragraphs.filter((paragraph) => isProse(paragraph, body));
  const long = prose.filter(({ lines }) => lines.length >= 5 && sum(lines, emsWide) > 100).map(pageBox);

  const marks = withoutFrames(sheet.marks, captions.map(pageBox), long).filter(
    (mark) => !isBackdrop(mark, captionBoxes, long),
  );
  const walls = prose.filter((paragraph) => !isBoxedIn(pageBox(paragraph), marks));
  const text = [...walls.map(pageBox), ...captionBoxes].map((box) => grow(box, 2));
  // Underlines, highlights and inline symbols are part of the text.
  const art = marks.filter(({ box }) => !text.some((block) => shareInside(box, block) > 0.8 && height(box) < 30));

  const loose = paragraphs.filter((paragraph) => !walls.includes(paragraph)).flatMap(({ lines }) => lines);
  const columns = walls.map(({ box }) => box);
  const equations = loose.flatMap((line) => equationOf(line, columns) ?? []);
  const isText = (line: Line): boolean =>
    isHeading(line, columns, body) || equations.some(({ box }) => collide(box, line.box));
  return {
    walls: walls.map(pageBox),
    pieces: [
      ...art.filter(isPicture).map(({ box }): Piece => ({ kind: 'picture', box })),
      ...cluster(
        art.filter((mark) => !isPicture(mark)),
        1,
      ).map(({ box, members }) => ({ kind: kindOf(box, members), box })),
      ...loose.map((line): Piece => ({ kind: isText(line) ? 'prose' : 'label', box: pageBox(line) })),
    ],
  };
}

/** Strips and specks of picture are clustered like shapes. */
const isPicture = ({ kind, box }: SheetMark): boolean => kind === 'picture' && Math.min(width(box), height(box)) > 20;

function kindOf(box: Box, members: SheetMark[]): Piece['kind'] {
  const [thickness, length] = [Math.min(width(box), height(box)), Math.max(width(box), height(box))];
  if (thickness <= SIZES.rule && length > 4 * thickness) return 'rule';
  const drawn = members.filter(({ kind, box }) => kind === 'drawing' || (kind === 'picture' && area(box) > 4));
  return drawn.length ? 'drawing' : 'grid';
}

function isProse({ lines, box }: Paragraph, body: BodyStyle): boolean {
  const full = lines.filter((line) => emsWide(line) > PROSE_WIDTH && isWords(line));
  if (full.some((line) => sameSize(line, body) && line.font === body.font)) {
    if (width(box) > 0.75 * body.measure || full.length >= 3) return true;
  }
  return full.length >= 3 && full.length >= 0.6 * lines.length && sum(full, emsWide) > 75;
}

/** Not a gene sequence, nor a row of numbers. A scan's unread lines pass. */
function isWords({ text }: Line): boolean {
  return !text || (text.match(/[\p{Ll}\p{Lo}]/gu)?.length ?? 0) > 0.4 * text.length;
}

/** A heading, or a paragraph of one short line, starts where the columns start. */
function isHeading(line: Line, columns: Box[], body: BodyStyle): boolean {
  const isAtEdge = columns.some(([edge]) => line.box[0] > edge - 2 && line.box[0] < edge + 2.2 * body.size);
  return isAtEdge && line.size > 0.93 * body.size && emsWide(line) > 3.5;
}

/** The row of a displayed equation, known by its number at the right edge of a column. */
function equationOf({ text, box, size }: Line, columns: Box[]): { box: Box } | undefined {
  const column =
    /\((?:Eq\w*\.? )?[\d.]+[a-z]?\)$/.test(text) && columns.find((column) => Math.abs(column[2] - box[2]) < 2);
  return column ? { box: [column[0], box[1] - size, box[2], box[3] + size] } : undefined;
}

function isBoxedIn(box: Box, marks: SheetMark[]): boolean {
  if (marks.some((mark) => mark.kind !== 'rule' && shareInside(box, mark.box) > 0.9)) return true;
  const sides = marks.filter((mark) => overlapY(mark.box, box) > 0.9 * height(box) && width(mark.box) < SIZES.rule);
  const near = sides.filter((side) => gapBetween(side.box, box) < SIZES.padding);
  return near.some((side) => side.box[0] < box[0]) && sides.some((side) => side.box[2] > box[2]);
}

/** A tint or a rounded frame behind a caption or a long stretch of text. */
function isBackdrop({ kind, box }: SheetMark, captions: Box[], prose: Box[]): boolean {
  const holds = (text: Box): boolean => shareInside(text, box) > 0.9;
  if (kind !== 'picture' && captions.some(holds)) return true;
  return sum(prose.filter(holds), area) > 0.3 * area(box);
}

/** A journal's frame is as wide as the column, so the caption under it starts where it does. */
function isFlushUnder(caption: Box, frame: Box): boolean {
  const isFlush = Math.abs(caption[0] - frame[0]) < 2 && frame[2] > caption[2] - 2;
  return isFlush && caption[1] > frame[3] && caption[1] - frame[3] < SIZES.frameSide && height(frame) > SIZES.padding;
}

/** Takes away the outlines that enclose a caption or running text. */
function withoutFrames(marks: SheetMark[], captions: Box[], prose: Box[]): SheetMark[] {
  const sides = marks.filter(({ kind, box }) => kind === 'rule' && Math.max(width(box), height(box)) > SIZES.frameSide);
  const frames = cluster(sides, SIZES.corner)
    .map(({ box }) => box)
    .filter(
      (box) =>
        captions.some((text) => shareInside(text, box) > 0.5 || isFlushUnder(text, box)) ||
        isBackdrop({ kind: 'block', box }, [], prose),
    );
  const isOnRim = ({ kind, box }: SheetMark, frame: Box): boolean =>
    (kind === 'rule' || Math.max(width(box), height(box)) < 2 * SIZES.corner) &&
    shareInside(box, grow(frame, 2)) > 0.9 &&
    !collide(box, grow(frame, kind === 'rule' ? -SIZES.rule : -SIZES.corner));
  const kept = marks.filter((mark) => !frames.some((frame) => isOnRim(mark, frame)));
  return kept.length < marks.length ? withoutFrames(kept, captions, prose) : kept;
}
