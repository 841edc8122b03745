/** Plants copies in a folder of figures, and writes what fit.py learns from: pairs of patches, and measured regions. */
import { writeFile } from 'node:fs/promises';
import { claimOf, matchTiles, printTiles, type TilePrint } from '../../bench/duplicates/match-tiles.ts';
import { plant } from '../../bench/duplicates/plant.ts';
import { readTiles } from '../../bench/duplicates/tiles.ts';
import { truthOf } from '../../bench/duplicates/truth.ts';
import { patchPairs } from './patch-pairs.ts';

const [folder, out] = process.argv.slice(2);
if (!out) throw new Error('Usage: node training/duplicates/examples.ts FIGURES OUT.json');
const tiles = await readTiles(folder, 45);
const planted = await plant(tiles, { blots: 1, pictures: 0.5 }, 1);
const prints = printTiles(tiles);
const byTile = new Map(prints.map((print) => [print.tile, print]));
const patches = planted.flatMap((it) => {
  const [copy, source] = [byTile.get(it.copy), byTile.get(it.source)];
  return copy && source ? [...patchPairs(copy, source, it)] : [];
});

const truth = truthOf(tiles, planted);
const regions: object[] = [];
await matchTiles(tiles, prints, (measured, a, b) => {
  const claim = claimOf(measured, a.print as TilePrint, b.print as TilePrint);
  const kind = truth(claim);
  const isCopy = typeof kind !== 'string';
  const names = [tiles[claim.a].name, tiles[claim.b].name];
  regions.push({
    kind: isCopy ? kind.alteration : kind,
    names,
    region: claim.region,
    isWhole: measured.isWhole,
    traits: measured.traits,
  });
  return Number(isCopy);
});
await writeFile(out, JSON.stringify({ patches, regions }));
