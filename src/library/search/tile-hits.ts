import type { Figure } from '../../record/schema.ts';
import { labelsOf, tilesOf, type PlacedTile } from '../../record/tiles-of.ts';
import { rangesIn, type Query } from './query.ts';

/** The tiles whose row or column label holds a word of the search. */
export function tilesFound(figure: Pick<Figure, 'panels'>, query: Query): PlacedTile[] {
  if (query.length === 0) return [];
  return tilesOf(figure).filter(({ tile }) =>
    labelsOf(tile).some((label) => rangesIn(label, query, 'forgiving').length > 0),
  );
}
