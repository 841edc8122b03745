/** Times the paper with the most tiles against ever larger libraries, which are filled with look-alikes of the other tiles. */
import { least } from '../../src/core/collections.ts';
import { seededRandom } from '../../src/stages/classes/learning/random.ts';
import { codesOf, probesOf } from '../../src/stages/duplicates/search/codes.ts';
import { Collection } from '../../src/stages/duplicates/search/collection.ts';
import { printTiles, type TilePrint } from './match-tiles.ts';
import type { Tile } from './tiles.ts';

const FIGURES = [1250, 2500, 5000];
const TILES_PER_FIGURE = 5;

export async function timeLargeLibrary(tiles: Tile[]) {
  const [name, own] = least(
    Map.groupBy(tiles, ({ paper }) => paper),
    ([, own]) => -own.length,
  )!;
  const others = printTiles(tiles.filter(({ paper }) => paper !== name));
  const codes = others.map((print) => codesOf(probesOf(print)));
  const collection = new Collection<TilePrint>(({ paper }) =>
    Promise.resolve(structuredClone(others[Number(paper) % others.length])),
  );
  const random = seededRandom();
  const word = (): number => random() * 2 ** 32;
  const memory = (): number => process.memoryUsage().arrayBuffers;
  const seconds = (since: NodeJS.CpuUsage): number => process.cpuUsage(since).user / 1e6;
  const rows = [];
  let [pictures, indexing] = [0, 0];
  const before = memory();
  for (const figures of FIGURES) {
    let start = process.cpuUsage();
    for (; pictures < figures * TILES_PER_FIGURE; pictures++) {
      // A quarter of the bits change, which leaves the buckets as uneven as real pictures make them.
      collection.add(String(pictures), [
        codes[pictures % codes.length].map((value, i) => (i % 3 ? value ^ (word() & word()) : value)),
      ]);
    }
    indexing += seconds(start);
    const megabytes = Math.round((memory() - before) / 1e6);
    start = process.cpuUsage();
    await Array.fromAsync(collection.scan(name, printTiles(own)));
    rows.push({
      figures,
      'new tiles': own.length,
      'scan, s': seconds(start).toFixed(1),
      'index, s': indexing.toFixed(1),
      'index, MB': megabytes,
    });
  }
  return rows;
}
