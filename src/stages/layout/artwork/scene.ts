/** Sorts what is on a page into the walls that bound a figure and the pieces that may belong to one. */
import { sum } from '../../../core/collections.ts';
import { area, collide, grow, height, overlapX, shareInside, width, type Box } from '../../../core/geometry.ts';
import { cluster } from '../page/boxes.ts';
import { isBare, type CaptionBlock } from '../captions/captions.ts';
import { captionOutline } from '../captions/outline.ts';
import { slideDressing } from '../page/slides.ts';
import { holds, separateFrames } from './frames.ts';
import { isInArtwork, isLong, isProse, outlineOf, strayText } from '../page/running-text.ts';
import { pageBox, type Sheet, type SheetMark } from '../page/sheet.ts';
import { isBodyStyle, paragraphsOf, type BodyStyle, type Paragraph } from '../page/typography.ts';

export interface Piece {
  /** A `grid` has only rules and blocks, as a table or a bar chart does. A `rule` stands alone. */
  kind: 'picture' | 'drawing' | 'grid' | 'rule' | 'label' | 'prose';
  box: Box;
}

export interface Scene {
  /** Running text, which no figure overlaps. */
  walls: Box[];
  /** Short paragraphs in other type. They bound a figure too, but may stand between artwork and its caption. */
  notes: Box[];
  /** The frames that each hold one figure's caption, and so nothing but that figure. */
  frames: Box[];
  pieces: Piece[];
}

/** In points: the thickest row of rules, the thickest strip of picture, and the tallest symbol within a line. */
const SIZES = { rule: 4, strip: 20, inline: 30 };
const NOTE_LINES = 5;
/** A shape is the letter of a watermark when running text is printed over this share of it. */
const UNDER_TEXT = 0.3;

export function sceneOf(sheet: Sheet, captions: CaptionBlock[], body: BodyStyle): Scene {
  const inCaptions = new Set(captions.flatMap(({ lines }) => lines));
  const captionBoxes = captions.map(pageBox);
  const dressing = slideDressing(sheet);
  const paragraphs = paragraphsOf(
    sheet.lines.filter((line) => !inCaptions.has(line) && !dressing.lines.includes(line)),
    body,
  );
  const prose = paragraphs.filter((paragraph) => isProse(paragraph, body));
  const long = prose.filter(isLong).map(pageBox);

  const framing = separateFrames(
    sheet.marks.filter((mark) => !dressing.marks.includes(mark)),
    captionBoxes,
    long,
  );
  const frames = framing.frames.filter((frame) => {
    const held = captions.filter((caption) => holds(frame, pageBox(caption)));
    if (held.length !== 1 || held[0].label.kind !== 'figure') return false;
    // A figure may be all text, but then a short caption closes its frame.
    const closesFrame = held[0].lines.length <= NOTE_LINES && frame[3] - pageBox(held[0])[3] < SIZES.inline;
    return closesFrame || !long.some((text) => holds(frame, text));
  });
  const textFigures = frames.filter(
    (frame) => !framing.marks.some(({ kind, box }) => kind !== 'rule' && holds(frame, box)),
  );
  const running = prose.filter(
    (paragraph) =>
      !isInArtwork(paragraph, framing.marks, body) && !textFigures.some((frame) => holds(frame, pageBox(paragraph))),
  );

  const outlines = running.flatMap(outlineOf);
  const legends = captions
    .filter((caption) => !isBare(caption))
    .flatMap((caption) => captionOutline(caption, sheet).parts.map((box) => pageBox({ ...caption, box })));
  const text = [...outlines, ...legends].map((box) => grow(box, 2));
  const isWatermark = ({ kind, box }: SheetMark): boolean =>
    kind === 'drawing' && sum(outlines, (prose) => shareInside(box, prose)) > UNDER_TEXT;
  // Underlines, highlights and inline symbols are part of the text.
  const art = framing.marks
    .filter(({ box }) => height(box) > SIZES.inline || !text.some((block) => shareInside(box, block) > 0.8))
    .filter((mark) => !isWatermark(mark))
    .map((mark) => ({ ...mark, box: outlines.reduce(clearOf, mark.box) }));

  const loose = paragraphs.filter((paragraph) => !running.includes(paragraph)).flatMap(({ lines }) => lines);
  const stray = strayText(
    loose,
    running.map(({ box }) => box),
    body,
  );
  const isNote = ({ lines }: Paragraph): boolean =>
    lines.length <= NOTE_LINES && !lines.some((line) => isBodyStyle(line, body));
  return {
    walls: running.filter((paragraph) => !isNote(paragraph)).flatMap(outlineOf),
    notes: [...running.filter(isNote), ...dressing.lines.filter((line) => !inCaptions.has(line))].map(pageBox),
    frames,
    pieces: [
      ...piecesOf(art),
      ...loose.map((line): Piece => ({ kind: stray.has(line) ? 'prose' : 'label', box: pageBox(line) })),
    ],
  };
}

/** The white margin of a picture may reach under the text above or below it. */
function clearOf(box: Box, wall: Box): Box {
  if (!collide(box, wall) || overlapX(box, wall) < 0.8 * width(box)) return box;
  const [x0, y0, x1, y1] = box;
  const rest: Box = wall[1] - y0 > y1 - wall[3] ? [x0, y0, x1, wall[1]] : [x0, wall[3], x1, y1];
  return height(rest) > 0.2 * height(box) ? rest : box;
}

/** Shapes and strips that touch make one piece. Whole pictures stay apart, since they may belong to neighbours. */
function piecesOf(marks: SheetMark[]): Piece[] {
  const isWhole = ({ kind, box }: SheetMark): boolean =>
    kind === 'picture' && Math.min(width(box), height(box)) > SIZES.strip;
  const shapes = cluster(
    marks.filter((mark) => !isWhole(mark)),
    1,
  );
  return [
    ...marks.filter(isWhole).map(({ box }): Piece => ({ kind: 'picture', box })),
    ...shapes.map(({ box, members }) => ({ kind: kindOf(box, members), box })),
  ];
}

function kindOf(box: Box, members: SheetMark[]): Piece['kind'] {
  const [thickness, length] = [Math.min(width(box), height(box)), Math.max(width(box), height(box))];
  if (thickness <= SIZES.rule && length > 4 * thickness) return 'rule';
  return members.some(({ kind, box }) => kind === 'drawing' || (kind === 'picture' && area(box) > 4))
    ? 'drawing'
    : 'grid';
}
