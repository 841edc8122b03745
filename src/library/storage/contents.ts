/** A document with all that belongs to it, as it leaves the library and comes back: in a file, or by an undone removal. */
import { adoptedCorrections } from '../../engine/figure/adopted-corrections.ts';
import { newFigureId } from '../../record/ids.ts';
import type { Correction } from '../../record/corrections.ts';
import { dropScan } from '../duplicates/drop-scan.ts';
import { drop, put, type Write } from './database.ts';
import { dropAssets, twinsOf } from './results.ts';
import type { KeptFigure, StoredAssets, StoredDocument } from './rows.ts';
import type { SharedStore } from './shared-store.ts';

export interface Contents {
  document: StoredDocument;
  content: Blob;
  figures: { row: KeptFigure; assets: StoredAssets | undefined }[];
}

export async function contentsOf({ storage }: SharedStore, id: string): Promise<Contents | undefined> {
  const [document, file] = await Promise.all([storage.get('documents', id), storage.get('files', id)]);
  if (!document || !file) return undefined;
  const figures: Contents['figures'] = [];
  for (const { figure, deleted, stale, ...row } of await storage.rowsOf('figures', id)) {
    figures.push({ row, assets: row.assetsId ? await storage.get('assets', id, row.assetsId) : undefined });
  }
  return { document, content: file.content, figures };
}

/** Deletes a document at once, and gives what it held. */
export async function takeOut(store: SharedStore, id: string): Promise<Contents | undefined> {
  let contents: Contents | undefined;
  await store.update(id, async () => {
    contents = await contentsOf(store, id);
    const writes: Write[] = [drop('documents', id), drop('files', id), ...(await dropScan(store.storage, id))];
    for (const table of ['figures', 'assets'] as const) {
      for (const row of await store.storage.rowsOf(table, id)) writes.push(drop(table, row.id));
    }
    return writes;
  });
  return contents;
}

const without = (some: Correction[], others: Correction[]): Correction[] =>
  some.filter(({ id }) => !others.some((other) => other.id === id));

/** Theirs, and then those that were made only here, which so prevail. */
const joined = (theirs: Correction[], own: Correction[]): Correction[] => [...theirs, ...without(own, theirs)];

/** Verdicts on pairs carry their time, and so never conflict. */
function conflictsInHead(theirs: Correction[], own: Correction[]): number {
  const partsOf = (some: Correction[]) => new Set(some.flatMap(({ of, part }) => (of === 'pair' ? [] : (part ?? of))));
  return partsOf(without(theirs, own)).intersection(partsOf(without(own, theirs))).size;
}

export interface Merged {
  isNew: boolean;
  /** Figures, tables and sets of facts that had other corrections here. Those made here prevail. */
  conflicts: number;
}

/** Of a document that is here already, only corrections are taken. */
export async function putIn(store: SharedStore, { document, content, figures }: Contents): Promise<Merged> {
  const { id } = document;
  const merged: Merged = { isNew: true, conflicts: 0 };
  await store.update(id, async () => {
    const known = await store.storage.get('documents', id);
    const isAnalysed = known?.status === 'done';
    merged.isNew = !known;
    const corrections = joined(document.corrections ?? [], known?.corrections ?? []);
    merged.conflicts = conflictsInHead(document.corrections ?? [], known?.corrections ?? []);
    const entry = { ...(isAnalysed ? known : document), ...(corrections.length > 0 && { corrections }) };
    const writes = [put('documents', entry), ...(known ? [] : [put('files', { id, content })])];
    const own = await store.storage.rowsOf('figures', id);
    const taken = new Set(own.map((row) => row.id));
    const twins = twinsOf(
      figures.map(({ row }) => row.found),
      own,
    );
    for (const [index, { row, assets }] of figures.entries()) {
      const twin = twins[index];
      const brought = without(row.corrections, twin?.corrections ?? []);
      if (!brought.length && (isAnalysed || twin?.corrections.length)) continue;
      const isConflict = twin !== undefined && without(twin.corrections, row.corrections).length > 0;
      merged.conflicts += Number(isConflict);
      if (twin && (isAnalysed || isConflict)) {
        // What was found here may be newer, but the other may have been given a caption by its user.
        const { caption, mentions } = twin.found.caption || !row.found.caption ? twin.found : row.found;
        const corrections = joined(adoptedCorrections(row, twin), twin.corrections);
        writes.push(put('figures', { ...twin, found: { ...twin.found, caption, mentions }, corrections }));
        continue;
      }
      const figureId = twin?.id ?? (taken.has(row.id) ? newFigureId(row.found, taken) : row.id);
      taken.add(figureId);
      writes.push(...(twin ? dropAssets(twin) : []), put('figures', { ...row, id: figureId }));
      if (assets) writes.push(put('assets', assets));
    }
    return writes;
  });
  return merged;
}
