/** The pairs of the library as they now stand, for the screen and for the report. */
import { closeUpOf, overviewOf } from '../../export/duplicates/pack.ts';
import { writeReport } from '../../export/duplicates/report.ts';
import { verdictsIn, type Coverage, type Duplicates, type Pair, type Place } from '../../record/duplicates.ts';
import type { DocumentRecord } from '../../record/schema.ts';
import { labelOf, pairsOf } from '../../stages/duplicates/pairs/pairs.ts';
import { gather } from '../excerpts.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import type { StoredScan } from './rows.ts';

export interface LabelledPair extends Pair {
  labels: Record<'a' | 'b', ReturnType<typeof labelOf>>;
}

export interface Review extends Duplicates {
  pairs: LabelledPair[];
  files: (Coverage & { id: string })[];
  /** The documents that are still to be compared. */
  waiting: number;
}

/** With `documentId`, only the pairs that have a side in that document. */
async function gatherPairs(store: SharedStore, documentId?: string) {
  const documents = await store.documents();
  const scans = new Map<string, StoredScan>();
  for (const scan of await Promise.all(documents.map(({ id }) => store.storage.get('scans', id))))
    if (scan) scans.set(scan.id, scan);
  const repeats = [...scans.values()].flatMap(({ id, turn, repeats }) =>
    repeats.filter(
      ({ a }) => (scans.get(a.paper)?.turn ?? Infinity) <= turn && (!documentId || [id, a.paper].includes(documentId)),
    ),
  );
  const records = new Map<string, DocumentRecord>();
  for await (const { record } of gather(store, { documentIds: repeats.flatMap(({ a, b }) => [a.paper, b.paper]) })) {
    records.set(record.source.sha256, record);
  }
  const files = documents.toReversed().map(({ id, name, message }) => {
    const {
      figures = 0,
      pictures = 0,
      unchecked = [`The whole file. ${message ?? 'It has not been compared yet.'}`],
    } = scans.get(id) ?? {};
    return { id, file: name, figures, pictures, unchecked };
  });
  const pairs = pairsOf(
    repeats,
    records,
    documents.flatMap(({ corrections = [] }) => verdictsIn(corrections)),
  );
  const waiting = documents.filter(
    ({ id, status }) => status === 'waiting' || (status === 'done' && !scans.has(id)),
  ).length;
  return { duplicates: { pairs, files }, records, waiting };
}

export async function reviewOf(store: SharedStore, documentId?: string): Promise<Review> {
  const { duplicates, records, waiting } = await gatherPairs(store, documentId);
  const pairs = duplicates.pairs.map((pair) => ({
    ...pair,
    labels: { a: labelOf(pair.a, records), b: labelOf(pair.b, records) },
  }));
  return { ...duplicates, pairs, waiting };
}

export async function reportOf(store: SharedStore, documentId?: string): Promise<Blob> {
  const { duplicates, records } = await gatherPairs(store, documentId);
  const assetsAt = async ({ sha256, figure, file }: Place) => {
    const assets = await store.assets({ documentId: sha256, id: figure });
    if (!assets) throw new Error(`A figure of ${file} has not been cropped yet.`);
    return assets;
  };
  return writeReport(duplicates, records, {
    overview: (place) => assetsAt(place).then(overviewOf),
    async closeUp(place) {
      const assets = await assetsAt(place);
      const crop = await createImageBitmap(assets.crop);
      return closeUpOf(place.box, assets, crop).finally(() => crop.close());
    },
  });
}
