/** All that a layout is judged on, in the ink map's pixels. */
import { boundsOf, grow, mapBox, union, type Box, type Matrix } from '../../../core/geometry.ts';
import type { TextLine } from '../../../record/schema.ts';
import { withoutFrame } from './frame.ts';
import type { InkMap } from './ink-map.ts';
import { findPieces } from './pieces.ts';

/** Atoms and ticks are part of a drawing, and a patch of a picture may be misread as a character or two. */
const LONGEST_SYMBOL = 3;
/** The sine of twice a line's angle. The box round a slanted line is mostly empty. */
const MOST_SLANT = 0.2;
const GLYPH_MARGIN = 3;

/** A connected patch of ink, or a whole line of text. */
export interface Piece {
  box: Box;
  isText: boolean;
}

export interface Scene {
  map: InkMap;
  /** The artwork, without a frame. */
  figure: Box;
  /** The PDF's own. */
  pictures: Box[];
  /** The lines of text that are level or upright, and longer than a symbol. */
  words: Box[];
  /** Found when first asked for. */
  pieces: () => Piece[];
}

export function sceneOf(map: InkMap, toMap: Matrix, pictures: Box[], text: TextLine[]): Scene {
  const figure = withoutFrame(map);
  const lines = text
    .filter(({ quad: [from, to] }) => Math.abs(Math.sin(2 * Math.atan2(to[1] - from[1], to[0] - from[0]))) < MOST_SLANT)
    .map((line) => ({ text: line.text, box: mapBox(toMap, boundsOf(line.quad)) }));
  const words = lines.filter((line) => line.text.length > LONGEST_SYMBOL).map(({ box }) => box);
  let pieces: Piece[] | undefined;
  return {
    map,
    figure,
    pictures: pictures.map((box) => mapBox(toMap, box)),
    words,
    pieces: () => (pieces ??= joinGlyphs(findPieces(map.ink, map.bounds[2], figure), words)),
  };
}

function joinGlyphs(boxes: Box[], words: Box[]): Piece[] {
  const rooms = words.map((word) => grow(word, GLYPH_MARGIN));
  const glyphs = words.map((): Box[] => []);
  const pieces: Piece[] = [];
  for (const box of boxes) {
    const word = rooms.findIndex(
      (room) => box[1] >= room[1] && box[3] <= room[3] && box[0] >= room[0] && box[2] <= room[2],
    );
    if (word < 0) pieces.push({ box, isText: false });
    else glyphs[word].push(box);
  }
  return pieces.concat(glyphs.filter((some) => some.length > 0).map((some) => ({ box: union(some), isText: true })));
}
