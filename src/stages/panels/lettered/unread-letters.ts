/** A letter that the reader missed still shows: a lone glyph of the other letters' size, in line with one of them. */
import { grow, height, intersection, iou, width, type Box } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import { PLAIN_WEIGHT, type Letter } from './letters.ts';
import type { Scene } from '../ink/scene.ts';

const WEIGHT = 0.6;
/** All as multiples of the letters' usual height. */
const HEIGHTS = [0.6, 1.45];
const ROOM = 0.35;
const IN_LINE = 0.4;

/** Their `letter` is null. */
export function unreadLetters({ map, pieces }: Scene, read: Letter[]): Letter[] {
  const plain = read.filter(({ weight }) => weight > PLAIN_WEIGHT).map(({ box }) => map.trim(onMap(box)));
  if (plain.length === 0) return [];
  const usual = median(plain.map(height));
  const widest = Math.max(usual, ...plain.map(width)) * HEIGHTS[1];
  const isGlyphHigh = (box: Box) => height(box) >= HEIGHTS[0] * usual && height(box) <= HEIGHTS[1] * usual;
  const isInLine = (box: Box) =>
    plain.some((other) => [0, 1, 3].some((side) => Math.abs(other[side] - box[side]) <= IN_LINE * usual));

  const found: Box[] = [];
  for (const { box: piece, isText } of pieces()) {
    if (isText || !isGlyphHigh(piece) || !isInLine(piece)) continue;
    // Brackets or a full stop are pieces of their own.
    const room = onMap(grow(piece, widest - width(piece), ROOM * usual));
    const box = map.trim(room);
    const isKnown = [...found, ...plain].some((other) => iou(other, box) > 0);
    if (isGlyphHigh(box) && width(box) <= widest && !isKnown) found.push(box);
  }
  return found.map((box) => ({ letter: null, box, line: box, weight: WEIGHT }));

  function onMap(box: Box): Box {
    return intersection(box.map(Math.round) as Box, map.bounds);
  }
}
