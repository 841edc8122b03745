/** Plants copies among the tiles of a folder of figures, and has Figlens and OpenCV's SIFT with RANSAC look for them. */
import { execFileSync } from 'node:child_process';
import { mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { timeLargeLibrary } from './large-library.ts';
import { matchTiles, printTiles } from './match-tiles.ts';
import { plant } from './plant.ts';
import { encoder, readTiles } from './tiles.ts';
import { truthOf, type Claim } from './truth.ts';

const USAGE = 'Usage: node bench/duplicates/duplicates.ts FIGURES [--python PATH] [--per-paper 20] [--library]';
/** The baseline is shown at each of these numbers of inliers. */
const INLIERS = [4, 5, 6, 8, 12, 20];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { python: { type: 'string' }, 'per-paper': { type: 'string', default: '20' }, library: { type: 'boolean' } },
});
if (positionals.length !== 1) throw new Error(USAGE);
const tiles = await readTiles(positionals[0], Number(values['per-paper']));
if (values.library) console.table(await timeLargeLibrary(tiles));
else await compare();

async function compare(): Promise<void> {
  const planted = await plant(tiles, { blots: 1, pictures: 0.4 }, 1);
  const start = process.cpuUsage();
  const claims = await matchTiles(tiles, printTiles(tiles));
  const { user, system } = process.cpuUsage(start);
  const runs: Record<string, { claims: Claim[]; seconds: number }> = {
    Figlens: { claims, seconds: (user + system) / 1e6 },
  };
  if (values.python) {
    const { claims, seconds } = await runSift(values.python);
    for (const least of INLIERS)
      runs[`SIFT ${least}`] = { claims: claims.filter(({ score }) => score >= least), seconds };
  }
  const truth = truthOf(tiles, planted);
  const kinds = Map.groupBy(planted, ({ isBlot, alteration }) => `${isBlot ? 'Blots' : 'Pictures'}, ${alteration}`);
  const table: Record<string, Record<string, number>> = {};
  for (const [name, { claims, seconds }] of Object.entries(runs)) {
    const found = new Set(claims.map(truth));
    const pairs = (kind: string) =>
      new Set(claims.filter((claim) => truth(claim) === kind).map(({ a, b }) => String([a, b].sort()))).size;
    const rows: [string, number][] = [
      ...[...kinds]
        .map(([kind, own]): [string, number] => [
          `${kind}: found of ${own.length}`,
          own.filter((it) => found.has(it)).length,
        ])
        .sort(),
      [`Missed of ${planted.length}`, planted.filter((it) => !found.has(it)).length],
      ['False pairs between papers', pairs('stranger')],
      ['Other pairs within papers', pairs('neighbour')],
      [`Processor seconds for ${tiles.length} tiles`, Number(seconds.toFixed(1))],
    ];
    for (const [row, value] of rows) (table[row] ??= {})[name] = value;
  }
  console.table(table);
}

async function runSift(python: string) {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'figlens-sift-'));
  for (const [i, { pixels }] of tiles.entries())
    await encoder(pixels)
      .png({ compressionLevel: 0 })
      .toFile(join(folder.path, `${i}.png`));
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  execFileSync(python, [join(import.meta.dirname, 'run_sift.py'), folder.path], { stdio: 'inherit', env });
  return JSON.parse(await readFile(join(folder.path, 'sift.json'), 'utf8')) as {
    seconds: number;
    claims: (Claim & { score: number })[];
  };
}
