/** A page as the search for tables sees it: its material, and what on it is no table. */
import { tally } from '../../../core/collections.ts';
import { compose, invert, TURNS, union, width, type Box, type Matrix } from '../../../core/geometry.ts';
import { turnBox, type Rotation } from '../../layout/page/boxes.ts';
import type { Sheet } from '../../layout/page/sheet.ts';
import { isBodyStyle, sameSize, type BodyStyle } from '../../layout/page/typography.ts';
import { flipBox, flipped, READ_FONT, type Material } from './material.ts';
import type { Phrase } from './phrases.ts';

/** All boxes are on the page turned upright. */
export interface TablePage {
  material: Material;
  /** The captions, at which any table ends. */
  walls: Box[];
  /** All but the running heads and feet. */
  bounds: Box;
  isProse: (phrase: Phrase) => boolean;
}

/** The fewest lines that make a column of the running text, and the least share of its width that a full line takes. */
const COLUMN = { lines: 8, share: 0.8 };

export const toUpright = ({ toPage }: Sheet, rotation: Rotation): Matrix => compose(TURNS[rotation], invert(toPage));

/** Running text is in the body's type, and fills one of the columns in which the body is set. */
export function proseTest(sheets: Sheet[], body: BodyStyle): TablePage['isProse'] {
  const isFull = (line: { box: Box }): boolean => width(line.box) > COLUMN.share * body.measure;
  const lines = sheets.flatMap(({ lines }) => lines.filter((line) => isBodyStyle(line, body) && isFull(line)));
  const edges = [...tally(lines, ({ box }) => Math.round(box[0]))].filter(([, count]) => count >= COLUMN.lines);
  return (phrase) =>
    isFull(phrase) &&
    (phrase.font === READ_FONT || sameSize(phrase, body, 0.03)) &&
    edges.some(([edge]) => Math.abs(phrase.box[0] - edge) < (phrase.font === READ_FONT ? 4 : 1.5)) &&
    (phrase.text.match(/[\p{Ll}\p{Lo}]/gu)?.length ?? 0) > 0.4 * phrase.text.length;
}

export function boundsOfSheet({ lines, marks }: Sheet, rotation: Rotation): Box {
  return union([
    ...lines.map((line) => turnBox(line.box, line.rotation, rotation)),
    ...marks.map(({ box }) => turnBox(box, 0, rotation)),
  ]);
}

export const upsideDown = ({ material, walls, bounds, isProse }: TablePage): TablePage => ({
  material: flipped(material),
  walls: walls.map(flipBox),
  bounds: flipBox(bounds),
  isProse,
});
