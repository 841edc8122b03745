/** The lines and marks of a level, upright scan. */
import { least, sum } from '../../../core/collections.ts';
import { area, grow, height, overlapY, shareInside, width, type Box } from '../../../core/geometry.ts';
import type { Grey } from '../../../core/pixels.ts';
import { scaleBox } from '../page/boxes.ts';
import type { Line, SheetMark } from '../page/sheet.ts';
import { blobsOf, paperOf, type InkBlob } from '../../../core/blobs.ts';
import { linesOf } from './ink-lines.ts';

/** Shares of the paper's brightness under which a pixel is type, and under which it is any ink at all. */
const INK = { type: 0.7, faint: 0.88 };
/** In points. */
const SIZES = { speck: 0.7, letter: 17, word: 45, rule: 3, rim: 3, edge: 4 };
/** The share of its box that a photograph fills. */
const SOLID = 0.45;
/** The share of the page's height within which a running head or a footer lies. */
const MARGIN = 0.1;

const isLetterSized = (box: Box): boolean => height(box) < SIZES.letter && width(box) < SIZES.word;

/** `scale` is in pixels per point. */
export function lettersOf(image: Grey, scale: number): Box[] {
  const boxes = blobsOf(image, INK.type * paperOf(image)).map(({ box }) => scaleBox(box, 1 / scale));
  return boxes.filter((box) => isLetterSized(box) && Math.max(width(box), height(box)) > SIZES.speck);
}

export function inkOf(image: Grey, scale: number, letters: Box[]): { lines: Line[]; marks: SheetMark[] } {
  const paper = grow([0, 0, image.width / scale, image.height / scale], -SIZES.edge);
  const lines = linesOf(letters);
  const prose = lines.filter(({ letterCount, evenness }) => letterCount >= 12 && evenness > 0.55);
  const marks = blobsOf(image, INK.faint * paperOf(image))
    .filter(({ box }) => !isLetterSized(scaleBox(box, 1 / scale)))
    .flatMap((blob) => marksOf(blob, scale))
    // What reaches the edge is the scanner's shadow, and in faint ink the letters of a line run together.
    .filter(({ box }) => shareInside(box, paper) === 1 && !isText(box, prose));
  const pictures = marks.filter(({ kind }) => kind === 'picture');
  const kept = lines.filter(
    (line) =>
      (prose.includes(line) && line.evenness > 0.7) || sum(pictures, ({ box }) => shareInside(line.box, box)) < 0.5,
  );
  return { lines: withoutRunningHeads(kept, marks, paper), marks };
}

function isText(box: Box, prose: Line[]): boolean {
  return height(box) < 3 * SIZES.letter && sum(prose, (line) => shareInside(box, grow(line.box, 1))) > 0.7;
}

function marksOf(blob: InkBlob, scale: number): SheetMark[] {
  const box = scaleBox(blob.box, 1 / scale);
  const [x0, y0, x1, y1] = box;
  if (Math.min(width(box), height(box)) < SIZES.rule) return [{ kind: 'rule', box }];
  const ink = inkWithin(blob, blob.box);
  if (ink > SOLID * area(blob.box)) return [{ kind: 'picture', box }];
  if (inkWithin(blob, grow(blob.box, -SIZES.rim * scale)) > 0.02 * ink) return [{ kind: 'drawing', box }];
  const sides: Box[] = [
    [x0, y0, x1, y0 + 1],
    [x0, y1 - 1, x1, y1],
    [x0, y0, x0 + 1, y1],
    [x1 - 1, y0, x1, y1],
  ];
  return sides.map((side) => ({ kind: 'rule', box: side }));
}

function inkWithin({ runs }: InkBlob, [x0, y0, x1, y1]: Box): number {
  let ink = 0;
  for (let i = 0; i < runs.length; i += 3) {
    if (runs[i] >= y0 && runs[i] < y1) ink += Math.max(0, Math.min(runs[i + 2], x1) - Math.max(runs[i + 1], x0));
  }
  return ink;
}

/** Unread text cannot be matched from page to page, so the first row of the top margin is taken for a running head. */
function withoutRunningHeads(lines: Line[], marks: SheetMark[], paper: Box): Line[] {
  const top = least(
    lines.filter((line) => width(line.box) > 4 * line.size),
    ({ box }) => box[1],
  );
  if (
    !top ||
    top.box[3] > MARGIN * height(paper) ||
    marks.some(({ kind, box }) => kind !== 'rule' && overlapY(box, top.box) > 0 && height(box) > 50)
  )
    return lines;
  return lines.filter(({ box }) => box[1] > top.box[3] - 1);
}
