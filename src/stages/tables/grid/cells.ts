/** Joins the lines of wrapped cells. */
import { union, type Box } from '../../../core/geometry.ts';
import type { Piece, Pieces } from './pieces.ts';
import { oddsOf, type Tree } from '../../../core/trees.ts';
import TREES from './wrap-trees.json' with { type: 'json' };
import { wrapsOf } from './wraps.ts';

export interface Cell {
  pieces: Piece[];
  box: Box;
  /** The heights of the middles of its first and last lines. */
  top: number;
  bottom: number;
  size: number;
  /** Its first and last column. */
  first: number;
  last: number;
}

export function cellsOf(table: Pieces): Cell[] {
  const wraps = wrapsOf(table).map((wrap) => ({ ...wrap, odds: oddsOf(TREES as Tree[], wrap.features) }));
  // A line that stands over several goes on in one at most.
  const next = new Map(
    wraps
      .filter(({ odds }) => odds > 0)
      .sort((a, b) => a.odds - b.odds)
      .map(({ upper, lower }) => [upper, lower]),
  );
  const wrapped = new Set(next.values());
  return table.lines.flat().flatMap((start) => {
    if (wrapped.has(start)) return [];
    const pieces: Piece[] = [];
    for (let piece: Piece | undefined = start; piece; piece = next.get(piece)) pieces.push(piece);
    return {
      pieces,
      box: union(pieces.map(({ box }) => box)),
      top: start.y,
      bottom: pieces[pieces.length - 1].y,
      size: start.size,
      first: Math.min(...pieces.map(({ first }) => first)),
      last: Math.max(...pieces.map(({ last }) => last)),
    };
  });
}
