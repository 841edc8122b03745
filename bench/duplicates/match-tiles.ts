import { compose, invert, mapBox } from '../../src/core/geometry.ts';
import { fingerprintOf, type Fingerprint } from '../../src/stages/duplicates/fingerprint/fingerprint.ts';
import type { Judge } from '../../src/stages/duplicates/matching/match-pair.ts';
import type { Placing } from '../../src/stages/duplicates/matching/overlay.ts';
import { Collection } from '../../src/stages/duplicates/search/collection.ts';
import type { Tile } from './tiles.ts';
import type { Claim } from './truth.ts';

export interface TilePrint extends Fingerprint {
  tile: number;
}

export const printTiles = (tiles: Tile[]): TilePrint[] =>
  tiles.flatMap(({ pixels }, tile) => {
    const print = fingerprintOf(pixels, [0, 0, pixels.width, pixels.height]);
    return print ? [{ ...print, tile }] : [];
  });

export const claimOf = ({ region, toB }: Placing, a: TilePrint, b: TilePrint): Claim => ({
  a: a.tile,
  b: b.tile,
  region: mapBox(a.toCrop, region),
  toB: compose(b.toCrop, compose(toB, invert(a.toCrop))),
});

/** Scans the papers in turn, as a library does. */
export async function matchTiles(tiles: Tile[], prints: TilePrint[], judge?: Judge): Promise<Claim[]> {
  const papers = Map.groupBy(prints, ({ tile }) => tiles[tile].paper);
  const collection = new Collection<TilePrint>(
    ({ paper, picture }) => Promise.resolve(papers.get(paper)![picture]),
    judge,
  );
  const claims: Claim[] = [];
  for (const [paper, own] of papers) {
    const scanned = await Array.fromAsync(collection.scan(paper, own));
    for (const { print, found } of scanned)
      claims.push(...found.map(({ match, other }) => claimOf(match, print, other.print)));
    collection.add(
      paper,
      scanned.map(({ codes }) => codes),
    );
  }
  return claims;
}
