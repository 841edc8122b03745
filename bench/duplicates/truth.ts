/** What a match between two tiles of a planted set really is. */
import {
  boundsOf,
  centre,
  distance,
  invert,
  mapBox,
  mapPoint,
  quadOf,
  shareInside,
  type Box,
  type Matrix,
} from '../../src/core/geometry.ts';
import type { Planted } from './plant.ts';
import type { Tile } from './tiles.ts';

/** In the pixels of tiles `a` and `b`. */
export interface Claim {
  a: number;
  b: number;
  region: Box;
  toB: Matrix;
}

/**
 * The planted copy that a claim has found; `stranger` when the tiles come from different papers, so that it is surely false;
 * `neighbour` when they come from one paper, which may repeat itself; `echo` when planting made them alike in some other way.
 */
export type Truth = Planted | 'stranger' | 'neighbour' | 'echo';

export function truthOf(tiles: Pick<Tile, 'paper'>[], planted: Planted[]): (claim: Claim) => Truth {
  const byCopy = new Map(planted.map((it) => [it.copy, it]));
  const rootsOf = (tile: number): number[] => [byCopy.get(tile)?.source ?? tile, byCopy.get(tile)?.host ?? -1 - tile];
  return (claim) => {
    const { a, b, region, toB } = claim;
    const reversed = { a: b, b: a, region: mapBox(toB, region), toB: invert(toB) };
    const found = [claim, reversed]
      .map((way) => byCopy.get(way.a))
      .find((it, i) => it && finds(i ? reversed : claim, it));
    if (found) return found;
    const [ofA, ofB] = [rootsOf(a), rootsOf(b)];
    if (ofA.some((root) => ofB.includes(root)) && (byCopy.has(a) || byCopy.has(b))) return 'echo';
    return tiles[ofA[0]].paper === tiles[ofB[0]].paper ? 'neighbour' : 'stranger';
  };
}

/** It lies mostly on the copied region, and puts its middle within a tenth of its size of the right place. */
function finds({ b, region, toB }: Claim, { source, region: copied, toSource }: Planted): boolean {
  const landing = boundsOf(quadOf(region).map((corner) => mapPoint(toSource, corner)));
  const slack = 3 + 0.1 * Math.min(landing[2] - landing[0], landing[3] - landing[1]);
  const isInPlace = distance(mapPoint(toB, centre(region)), centre(landing)) < slack;
  return b === source && isInPlace && shareInside(region, copied) >= 0.5;
}
