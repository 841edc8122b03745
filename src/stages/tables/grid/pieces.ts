/** Cuts a table's lines at its columns, and tells which rules part what. */
import { centre, overlapX, width, type Box } from '../../../core/geometry.ts';
import { joinLevel, type Material } from '../page/material.ts';
import { bandsOf, phraseOf, phrasesOf, type Band, type Phrase } from '../page/phrases.ts';
import { findDivides } from './columns.ts';

/** One line of a cell. */
export interface Piece extends Phrase {
  /** The first and last column that it reaches into. */
  first: number;
  last: number;
  line: number;
}

export interface Pieces {
  box: Box;
  /** From the top down. */
  lines: Piece[][];
  /** The x of the table's left side, of each divide, and of its right side. */
  sides: number[];
  /** Rules and the edges of tints. */
  edges: Box[];
  bars: Box[];
  /** The y above which the head lies. */
  headEnd: number;
}

/** In ems, more than a space between words. */
const WIDE_SPACE = 0.42;
/** The most lines that a head is taken to have. */
const HEAD_LINES = 9;

export function cutIntoPieces({ words, rules, bars, tints }: Material, box: Box): Pieces {
  const bands = bandsOf(phrasesOf(words, WIDE_SPACE, bars));
  const rims = tints.flatMap(([x0, y0, x1, y1]): Box[] => [
    [x0, y0, x1, y0],
    [x0, y1, x1, y1],
  ]);
  const edges = [...rules.filter((rule) => !isUnderline(rule, bands)), ...rims];
  const headEnd = headEndOf(bands, edges, box);
  const divides = findDivides(bands, bars, headEnd);
  const columnAt = (x: number): number => divides.filter((divide) => divide < x).length;
  const starts = bands.flatMap(({ phrases }) => phrases.map(({ box }) => box[0]));
  const lines = bands.map(({ phrases }, line) => {
    const pieces: Piece[] = [];
    for (const phrase of phrases.flatMap((whole) => splitAtColumns(whole, divides, starts))) {
      const inset = Math.min(0.3 * phrase.size, width(phrase.box) / 2);
      const [first, last] = [columnAt(phrase.box[0] + inset), columnAt(phrase.box[2] - inset)];
      const before = pieces.at(-1);
      if (before && before.last >= first && (first === last || phrase.box[0] - before.box[2] < phrase.size))
        pieces[pieces.length - 1] = { ...before, ...phraseOf([...before.words, ...phrase.words]), last };
      else pieces.push({ ...phrase, first: Math.min(last, Math.max(first, (before?.last ?? -1) + 1)), last, line });
    }
    return pieces;
  });
  return { box, lines, sides: [box[0], ...divides, box[2]], edges, bars, headEnd };
}

/** In a tight table no more than a space may part two cells. The second then starts where others in its column do. */
function splitAtColumns(phrase: Phrase, divides: number[], starts: number[]): Phrase[] {
  const { words, size } = phrase;
  const at = words.findIndex(({ box: [x], order }, i) => {
    const isDivided = (from: number): boolean => divides.some((divide) => divide > from && divide < x + 0.2 * size);
    if (!i || !isDivided(phrase.box[0])) return false;
    const isPaintedApart = order !== words[i - 1].order + 1 && isDivided(words[i - 1].box[2] - size);
    return isPaintedApart || starts.filter((start) => Math.abs(start - x) < 0.15).length >= 2;
  });
  return at < 0
    ? [phrase]
    : [phraseOf(words.slice(0, at)), ...splitAtColumns(phraseOf(words.slice(at)), divides, starts)];
}

function isUnderline(rule: Box, bands: Band[]): boolean {
  return bands.some(
    ({ phrases, y, size }) =>
      Math.abs(rule[1] - y) < 0.5 * size && phrases.some(({ box }) => rule[0] > box[0] - 1 && rule[2] < box[2] + 1),
  );
}

/** At the first rule across the table that has a row of several cells above it. */
function headEndOf(bands: Band[], edges: Box[], box: Box): number {
  const firstRow = bands.find(({ phrases }) => phrases.length > 1) ?? bands[0];
  const lowest = bands[Math.min(HEAD_LINES, bands.length - 1)].y;
  const across = joinLevel(edges, 7).filter((edge) => overlapX(edge, box) > 0.93 * width(box));
  return across.map((edge) => centre(edge)[1]).find((y) => y > firstRow.y && y < lowest) ?? firstRow.box[3];
}

/** Whether an edge runs between two heights, at the x of `box`. */
export const isRuledBetween = (edges: Box[], upper: number, lower: number, box: Box): boolean =>
  edges.some((edge) => edge[3] > upper && edge[1] < lower && overlapX(edge, box) > 0.5 * Math.min(width(box), 20));
