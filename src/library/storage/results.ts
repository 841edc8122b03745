/** Storing what an analysis finds, without touching what the user has corrected. */
import type { DocumentRecord } from '../../record/schema.ts';
import type { AnalysedFigure } from '../../engine/types.ts';
import { CLASSIFIER } from '../teaching/features.ts';
import { findByOrigin } from '../corrections/matching.ts';
import type { SharedStore } from './shared-store.ts';
import { drop, put, type Write } from './database.ts';
import type { StoredFigure } from './rows.ts';

export function newStoredFigure(documentId: string, figure: StoredFigure['figure'], order: number): StoredFigure {
  return {
    documentId,
    id: crypto.randomUUID(),
    order,
    origin: { page: figure.page, box: figure.box },
    figure,
    features: [],
    assetsId: null,
    revision: null,
    deleted: false,
    erased: { panels: [], text: [] },
    stale: [],
  };
}

export const dropAssets = ({ assetsId }: StoredFigure): Write[] => (assetsId ? [drop('assets', assetsId)] : []);

export interface ResultWriter {
  add(analysed: AnalysedFigure, index: number): Promise<void>;
  finish(head: Omit<DocumentRecord, 'figures'>): Promise<void>;
}

/** For one run of the analysis. Figures of an earlier run keep their ids, and go if this run misses them. */
export async function createResultWriter(store: SharedStore, documentId: string): Promise<ResultWriter> {
  const { storage } = store;
  const earlier = new Set((await storage.rowsOf('figures', documentId)).map(({ id, origin }) => ({ id, origin })));

  const add: ResultWriter['add'] = ({ figure, features, assets }, index) =>
    store.update(documentId, async () => {
      if (!(await storage.get('documents', documentId))) return [];
      const twin = findByOrigin(earlier, figure);
      if (twin) earlier.delete(twin);
      const old = twin && (await storage.get('figures', documentId, twin.id));
      if (old?.revision) return [put('figures', { ...old, order: index })];
      const assetsId = crypto.randomUUID();
      const fresh = { ...newStoredFigure(documentId, figure, index), ...(old && { id: old.id }) };
      return [
        put('figures', { ...fresh, features, classifier: CLASSIFIER, assetsId }),
        put('assets', { ...assets, documentId, id: assetsId }),
        ...(old ? dropAssets(old) : []),
      ];
    });

  const finish: ResultWriter['finish'] = (head) =>
    store.update(documentId, async () => {
      const entry = await storage.get('documents', documentId);
      if (!entry) return [];
      const writes = [put('documents', { ...entry, head, status: 'done', message: null })];
      for (const { id } of earlier) {
        const old = await storage.get('figures', documentId, id);
        if (old && !old.revision) writes.push(drop('figures', id), ...dropAssets(old));
      }
      return writes;
    });

  return { add, finish };
}
