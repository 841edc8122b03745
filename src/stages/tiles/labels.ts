/** Gives each tile the words that stand at the end of its row and at the head of its column. */
import { least } from '../../core/collections.ts';
import {
  boundsOf,
  centre,
  height,
  overlapX,
  overlapY,
  shareInside,
  union,
  width,
  type Box,
} from '../../core/geometry.ts';
import { fromSuperscript } from '../../core/superscripts.ts';
import type { TextLine } from '../../record/schema.ts';
import type { Tile } from '../../record/tile.ts';
import { bandOfQuad } from '../text/band.ts';
import { lengthInLabel } from './scale/lengths.ts';

type Labels = Pick<Tile, 'rowLabel' | 'columnLabel'>;
/** Left, top, right and bottom, as in a box. */
type Side = 0 | 1 | 2 | 3;

interface Words {
  text: string;
  box: Box;
  /** The height of its type. */
  size: number;
  isLevel: boolean;
}

/** The words beyond one side of a tile. */
interface Reading {
  text: string;
  /** In heights of its type, from the last tile of the row or column. */
  distance: number;
  /** How many other tiles lie between. */
  skipped: number;
}

/** Weights beside a blot, with their ticks, and the signs over its lanes. */
const WEIGHT =
  /^[-–—−_~<>◄►←→(\s]*(?:(?:[\d.,]+ ?)*\(?(?:[kK] ?[Dd][Aa]?|[kK][bB]p?|K|bp|nt|MW?|Mr)?\)?[-–—−_+*\s]*)$/u;
/** A tick or an arrow from a blot to its label. Over a column, a dash is a minus. */
const POINTERS = /^[-–—−_<◄◀←*\s]+|\s[-–—−_>►▶→]+$|[—_►▶→]+$/gu;
/** The head of a group of strips, and the letter that marks one band. */
const ASIDE = /:$|^(?:IP|Lysates?|Inputs?)\b|^.$/u;
const STRIP = 2;
/** In heights of its type: how far a label may stand from its row, and from its column. Weights may stand between. */
const REACH = [9, 2.5];

// What counts against a reading, in the units of `cost`.
const SHARED = 0.9;
const UNDERNEATH = 0.6;

const middleAcross = (box: Box, side: Side) => centre(box)[1 - (side % 2)];
const overlapAcross = (a: Box, b: Box, side: Side) => (side % 2 ? overlapX(a, b) : overlapY(a, b));
const extentAcross = (box: Box, side: Side) => (side % 2 ? width(box) : height(box));
const gapBeyond = (from: Box, to: Box, side: Side) =>
  side < 2 ? from[side] - to[side + 2] : to[side - 2] - from[side];

/** `tiles` and `text` are those of one panel. */
export function labelTiles(tiles: Box[], text: TextLine[]): Labels[] {
  const words = text
    .map(({ text, quad }): Words => {
      const { height: size, angle } = bandOfQuad(quad);
      return { text, box: boundsOf(quad), size, isLevel: Math.cos(angle) > 0.9 };
    })
    .filter(({ text, box }) => text && !lengthInLabel(text) && tiles.every((tile) => shareInside(box, tile) < 0.5));
  const readings = tiles.map((tile) => ([0, 1, 2, 3] as Side[]).map((side) => readBeyond(tile, side, tiles, words)));

  const choose = (i: number, sides: Side[]): string | null => {
    // The strips of one stack are labelled on one side, and the tiles of one row too.
    const fellows = readings.filter((_, j) => overlapAcross(tiles[i], tiles[j], (1 - sides[0]) as Side) > 0);
    const cost = (side: Side) => {
      const reading = readings[i][side];
      const variety = new Set(fellows.flatMap((fellow) => fellow[side]?.text ?? [])).size / fellows.length;
      return reading
        ? 0.25 * reading.distance + (reading.skipped > 0 ? SHARED : 0) - 2 * variety + (side === 3 ? UNDERNEATH : 0)
        : Infinity;
    };
    const side = least(sides, cost);
    return side === undefined ? null : (readings[i][side]?.text ?? null);
  };
  return tiles.map((_, i) => ({ rowLabel: choose(i, [0, 2]), columnLabel: choose(i, [1, 3]) }));
}

/** Walks outwards over the tiles in line with this one, until words stand in the way. */
function readBeyond(tile: Box, side: Side, tiles: Box[], words: Words[]): Reading | null {
  const isRow = side % 2 === 0;
  const isStrip = width(tile) > STRIP * height(tile);
  const isInLine = (box: Box) =>
    overlapAcross(box, tile, side) > 0.5 * Math.min(extentAcross(box, side), extentAcross(tile, side));
  const facing = words.filter(
    (it) =>
      faces(it, tile, side, tiles) &&
      !(isRow && WEIGHT.test(fromSuperscript(it.text)) && (isStrip || !/^\d+$/.test(it.text) || isLadder(it, words))),
  );
  for (let last = tile, skipped = 0; ; skipped++) {
    const from = last;
    const next = least(tiles, (other) =>
      other !== from && isInLine(other) && gapBeyond(from, other, side) > -4 ? gapBeyond(from, other, side) : Infinity,
    );
    const room = next ? gapBeyond(from, next, side) : Infinity;
    const beside = facing.filter(
      ({ box, size }) => gapBeyond(from, box, side) > -size && gapBeyond(from, box, side) < room,
    );
    const named =
      isRow && isStrip
        ? beside.filter(
            ({ text, box }) => !ASIDE.test(text) || (text.length > 1 && overlapY(box, tile) > 0.8 * height(box)),
          )
        : [];
    const between = named.length > 0 ? named : beside;
    const nearest = least(between, ({ box }) => gapBeyond(from, box, side));
    if (nearest) {
      const gap = gapBeyond(from, nearest.box, side);
      const label = isRow ? rowLabel(nearest, between) : heading(nearest, between, tile, side);
      // Words between two tiles belong to the nearer.
      const isNexts =
        next && gapBeyond(union(label.map(({ box }) => box).concat([nearest.box])), next, side) < 0.6 * gap;
      if (gap > REACH[side % 2] * nearest.size || label.length === 0 || isNexts) return null;
      return {
        text: label.map(({ text }) => (isRow && isStrip ? text.replace(POINTERS, '') : text)).join(' '),
        distance: Math.max(gap, 0) / nearest.size,
        skipped,
      };
    }
    if (!next || room > Math.max(width(tile), height(tile))) return null;
    last = next;
  }
}

/** Whether it is more in line with this tile than with the next, and does not span several. */
function faces({ box, size, isLevel }: Words, tile: Box, side: Side, tiles: Box[]): boolean {
  const offset = (other: Box) =>
    Math.abs(middleAcross(box, side) - middleAcross(other, side)) - extentAcross(other, side) / 2;
  const stack = tiles.filter((other) => other !== tile && overlapAcross(other, tile, ((side + 1) % 4) as Side) > 0);
  const isNearest =
    offset(tile) < 0.3 * size && stack.every((other) => offset(other) >= Math.min(offset(tile), 0) || offset(tile) < 0);
  const runsAlong = isLevel === (side % 2 === 1);
  return isNearest && (!runsAlong || overlapAcross(box, tile, side) > 0.75 * extentAcross(box, side));
}

/** Whether the number is one of a column of numbers set closer than rows of pictures are. */
const isLadder = (number: Words, words: Words[]): boolean =>
  words.some((other) => other !== number && WEIGHT.test(other.text) && overlapX(other.box, number.box) > 0);

/** The nearest words, with the lines above and below them and those that run on from them. */
function rowLabel(nearest: Words, words: Words[]): Words[] {
  const label = new Set([nearest]);
  for (const member of label) {
    for (const other of words.filter(({ isLevel }) => isLevel === nearest.isLevel)) {
      if (overlapX(member.box, other.box) > -0.7 * nearest.size) label.add(other);
    }
  }
  const isSameLine = (a: Words, b: Words) =>
    !nearest.isLevel || overlapY(a.box, b.box) > 0.4 * Math.min(a.size, b.size);
  return [...label].sort((a, b) => (isSameLine(a, b) ? a.box[0] - b.box[0] : a.box[1] - b.box[1]));
}

/** Words centred on the column. Several side by side name a blot's lanes, and none of them its strip. */
function heading(nearest: Words, words: Words[], tile: Box, side: Side): Words[] {
  const isCentred = ({ box }: Words) => Math.abs(centre(box)[0] - centre(tile)[0]) < 0.2 * width(tile);
  const isAlone = (it: Words) => words.every((other) => other === it || overlapY(it.box, other.box) < 0.4 * it.size);
  const lines: Words[] = [];
  for (const line of words.toSorted((a, b) => gapBeyond(tile, a.box, side) - gapBeyond(tile, b.box, side))) {
    const follows = gapBeyond((lines.at(-1) ?? nearest).box, line.box, side) < 0.6 * line.size;
    if (!follows || !isCentred(line) || !isAlone(line)) break;
    lines.push(line);
  }
  return side === 1 ? lines.reverse() : lines;
}
