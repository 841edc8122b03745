/** Compares a batch of papers, each with itself and with those before it. */
import { messageOf } from '../../core/errors.ts';
import type { Coverage, Duplicates } from '../../record/duplicates.ts';
import { pauses } from '../../stages/duplicates/pairs/figure-prints.ts';
import { pairsOf } from '../../stages/duplicates/pairs/pairs.ts';
import type { Located, Repeat } from '../../stages/duplicates/pairs/repeat.ts';
import { scanPaper } from '../../stages/duplicates/pairs/scan-paper.ts';
import { Collection } from '../../stages/duplicates/search/collection.ts';
import { openPack, type Pack } from './pack.ts';
import { writeReport } from './report.ts';

export interface Compared {
  /** What `duplicates.json` holds. */
  duplicates: Duplicates;
  /** One HTML file. */
  report: Blob;
}

/** No two may have one name. A paper whose pack is refused is listed as unchecked. */
export async function comparePacks(
  papers: { name: string; pack: Promise<Blob> }[],
  signal?: AbortSignal,
): Promise<Compared> {
  for (const { pack } of papers) pack.catch(() => undefined);
  const packs = new Map<string, Pack>();
  const collection = new Collection<Located>(({ paper, picture }) => packs.get(paper)!.print(picture));
  const [repeats, files]: [Repeat[][], Coverage[]] = [[], []];
  for (const { name, pack: packed } of papers) {
    try {
      const pack = await openPack(await packed);
      const prints = await Array.fromAsync({ length: pack.pictures }, (_, i) => pack.print(i));
      repeats.push((await scanPaper(collection, name, prints, pauses(signal))).repeats);
      pack.record.source.name = name;
      packs.set(name, pack);
      files.push({
        file: name,
        figures: pack.record.figures.length,
        pictures: pack.pictures,
        unchecked: pack.unchecked,
      });
    } catch (error) {
      signal?.throwIfAborted();
      files.push({ file: name, figures: 0, pictures: 0, unchecked: [`The whole file. ${messageOf(error)}`] });
    }
  }
  const records = [...packs.values()].map(({ record }) => record);
  const duplicates = { pairs: pairsOf(repeats.flat(), new Map(records.map((it) => [it.source.name, it]))), files };
  const report = await writeReport(duplicates, new Map(records.map((it) => [it.source.sha256, it])), {
    overview: (place) => packs.get(place.file)!.overview(place),
    closeUp: (place) => packs.get(place.file)!.closeUp(place),
  });
  return { duplicates, report };
}
