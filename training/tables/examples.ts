/** Labels the stacked lines of a printed table from the cells that the publisher's XML gives it. */
import { cutIntoPieces, type Piece } from '../../src/stages/tables/grid/pieces.ts';
import { wrapsOf, type Wrap } from '../../src/stages/tables/grid/wraps.ts';
import { within, type Word } from '../../src/stages/tables/page/material.ts';
import type { Part } from '../../src/stages/tables/parts.ts';
import type { Example } from './boost.ts';

/** A large table of figures says one thing many times, so its examples weigh less. */
const FULL_WEIGHT_UP_TO = 60;

const keyOf = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '') || text.trim();

/** Each comes twice: as painted, and line by line, as some typesetters paint and as a picture is read. */
export function examplesOf({ page, stretch: { box } }: Part, rows: string[][]): Example[] {
  const cells = new Set(rows.flat().map(keyOf));
  const material = within(page.material, box);
  const painted = cutIntoPieces(material, box);
  const byLine = painted.lines
    .flat()
    .flatMap(({ words }) => words)
    .map((word, order): Word => ({ ...word, order }));
  return [painted, cutIntoPieces({ ...material, words: byLine }, box)].flatMap((table, copy) => {
    const labelled = label(wrapsOf(table), cells);
    return [true, false].flatMap((isYes) => {
      const alike = labelled.filter((example) => example.isYes === isYes);
      const weight = Math.min(1, Math.sqrt(FULL_WEIGHT_UP_TO / alike.length)) * (copy ? 0.5 : 1);
      return alike.map(({ features }) => ({ features, isYes, weight }));
    });
  });
}

/** Lines that together spell a cell are one, and are apart from the lines over and under them. Others get no label. */
function label(wraps: Wrap[], cells: Set<string>): Omit<Example, 'weight'>[] {
  const under = Map.groupBy(wraps, ({ upper }) => upper);
  const cellOf = new Map<Piece, Piece>();
  const longest = (chain: Piece[]): Piece[] => {
    const text = keyOf(chain.map((piece) => piece.text).join(''));
    if (![...cells].some((cell) => cell.startsWith(text))) return [];
    const longer = (under.get(chain[chain.length - 1]) ?? []).map(({ lower }) => longest([...chain, lower]));
    const isByChance = (found: Piece[]): boolean =>
      found.every((piece) => cells.has(keyOf(piece.text))) || found.some((piece) => !/[\p{L}\p{N}]/u.test(piece.text));
    return longer.find((found) => found.length && !isByChance(found)) ?? (cells.has(text) ? chain : []);
  };
  for (const start of wraps.flatMap(({ upper, lower }) => [upper, lower]).sort((a, b) => a.line - b.line)) {
    if (!cellOf.has(start)) for (const piece of longest([start])) cellOf.set(piece, start);
  }
  return wraps.flatMap(({ upper, lower, features }) =>
    cellOf.has(upper) && cellOf.has(lower) ? [{ features, isYes: cellOf.get(upper) === cellOf.get(lower) }] : [],
  );
}
