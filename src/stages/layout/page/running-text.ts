/** Tells the text of the article from the text in its artwork. */
import { sum } from '../../../core/collections.ts';
import { collide, gapBetween, height, overlapY, width, type Box } from '../../../core/geometry.ts';
import { hullOf } from './boxes.ts';
import { endsSentence } from '../captions/captions.ts';
import { holds } from '../artwork/frames.ts';
import { pageBox, type Line, type SheetMark } from './sheet.ts';
import { emsWide, isBodyStyle, PROSE_WIDTH, type BodyStyle, type Paragraph } from './typography.ts';

/** In ems, how much text in other type than the body's makes a paragraph: with a full stop at its end, and without. */
const LENGTH = { closed: 50, open: 75, long: 100 };
/** In ems: a column squeezed beside a figure is still this wide, and an indent is no deeper. */
const NARROW = 7;
const INDENT = 2.5;
/** In points, from the side of a box in a flowchart to the text in it. */
const PADDING = 30;

export function isProse({ lines, box }: Paragraph, body: BodyStyle): boolean {
  const worded = lines.filter(isWords);
  const full = worded.filter((line) => emsWide(line) > PROSE_WIDTH);
  if (full.some((line) => isBodyStyle(line, body)) && width(box) > 0.75 * body.measure) return true;
  const bodyLines = worded.filter(
    (line) => isBodyStyle(line, body) && emsWide(line) > NARROW && width(line.box) > 0.85 * width(box),
  );
  if (bodyLines.length >= (full.length >= 3 ? 2 : 4)) return true;
  const least = endsSentence(lines[lines.length - 1].text) ? LENGTH.closed : LENGTH.open;
  return full.length >= Math.max(2, 0.6 * lines.length) && sum(full, emsWide) > least;
}

export const isLong = ({ lines }: Paragraph): boolean => lines.length >= 5 && sum(lines, emsWide) > LENGTH.long;

/** Not a gene sequence, nor a row of numbers. A scan's unread lines pass. */
function isWords({ text }: Line): boolean {
  return !text || (text.match(/[\p{Ll}\p{Lo}]/gu)?.length ?? 0) > 0.3 * text.length;
}

/** Whether a paragraph is written on or in a shape, or is a ragged list of labels beside one. */
export function isInArtwork(paragraph: Paragraph, marks: SheetMark[], body: BodyStyle): boolean {
  const box = pageBox(paragraph);
  if (marks.some((mark) => mark.kind !== 'rule' && holds(mark.box, box))) return true;
  const level = marks.filter((mark) => overlapY(mark.box, box) > 0.9 * height(box));
  const near = level.filter((mark) => gapBetween(mark.box, box) < PADDING);
  const isSide = ({ kind }: SheetMark): boolean => kind === 'rule';
  if (
    near.some((mark) => isSide(mark) && mark.box[0] < box[0]) &&
    level.some((mark) => isSide(mark) && mark.box[2] > box[2])
  )
    return true;
  const { lines } = paragraph;
  const filled = lines.filter((line) => width(line.box) > 0.85 * width(paragraph.box));
  return near.length > 0 && filled.length < 0.5 * lines.length && lines[0].size < 0.9 * body.size;
}

/** A paragraph that flows round a figure is cut where its width changes, so that no box covers the figure. */
export function outlineOf({ lines, rotation }: Paragraph): Box[] {
  const stretches: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    const last = stretches.at(-1);
    const widest = last ? hullOf(last)[2] : 0;
    const isNarrower = (other?: Line): boolean => !!other && other.box[2] < widest - 2 * INDENT * other.size;
    const changes = line.box[2] > widest + 2 * INDENT * line.size || (isNarrower(line) && isNarrower(lines.at(i + 1)));
    if (last && !changes) last.push(line);
    else stretches.push([line]);
  }
  return stretches.map((stretch) => pageBox({ box: hullOf(stretch), rotation }));
}

/** Of the lines outside paragraphs, those that are headings, last words or displayed equations. */
export function strayText(lines: Line[], columns: Box[], body: BodyStyle): Set<Line> {
  const equations = lines.flatMap(({ text, box, size }): Box[] => {
    const isNumbered = /\((?:Eq\w*\.? )?[\d.]+[a-z]?\)$/.test(text);
    const column = isNumbered && columns.find((column) => Math.abs(column[2] - box[2]) < 2);
    return column ? [[column[0], box[1] - size, box[2], box[3] + size]] : [];
  });
  const isHeading = (line: Line): boolean =>
    (line.size > 0.93 * body.size || (line.font === body.font && emsWide(line) > 2 * PROSE_WIDTH)) &&
    emsWide(line) > 3.5 &&
    columns.some(([edge]) => line.box[0] > edge - 2 && line.box[0] < edge + INDENT * body.size);
  return new Set(lines.filter((line) => isHeading(line) || equations.some((box) => collide(box, line.box))));
}
