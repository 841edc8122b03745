/** Keeps the library's pictures compared. It works only while no paper is being analysed, and in short turns. */
import { hash } from 'ohash';
import { decodeCrop } from '../../engine/figure-assets.ts';
import { outlineOf, pauses, printsOf, VERSION } from '../../stages/duplicates/pairs/figure-prints.ts';
import type { Located } from '../../stages/duplicates/pairs/repeat.ts';
import { scanPaper } from '../../stages/duplicates/pairs/scan-paper.ts';
import { Collection } from '../../stages/duplicates/search/collection.ts';
import { gather } from '../excerpts.ts';
import { put } from '../storage/database.ts';
import { withLock } from '../storage/locks.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import { dropScan } from './drop-scan.ts';

const SCAN_LOCK = 'figlens-scan';

export class Scanner {
  private readonly store: SharedStore;
  private readonly collection: Collection<Located>;
  /** The turn of the scan whose codes the collection has, by document. */
  private readonly indexed = new Map<string, number>();
  /** Documents whose scans were current when they last changed. */
  private readonly checked = new Set<string>();
  private turn = 0;
  private interruption = new AbortController();

  constructor(store: SharedStore) {
    this.store = store;
    this.collection = new Collection(({ paper, picture }) => store.storage.get('prints', paper, String(picture)));
  }

  /** A document or one of its figures has changed. */
  async notice(documentId: string): Promise<void> {
    this.checked.delete(documentId);
    if ((await this.store.storage.get('documents', documentId))?.status === 'waiting') this.interruption.abort();
  }

  /** Resolves when every finished document has a current scan, or when another is waiting to be analysed. */
  catchUp(): Promise<void> {
    return withLock(SCAN_LOCK, async () => {
      const { signal } = (this.interruption = new AbortController());
      const documents = await this.store.documents();
      if (documents.some(({ status }) => status === 'waiting')) return;
      const done = documents
        .filter(({ status }) => status === 'done')
        .map(({ id }) => id)
        .reverse();
      if (done.every((id) => this.checked.has(id))) return;
      const pause = pauses(signal);
      // A paper whose second analysis was cancelled still has its scan, and is listed as compared.
      await this.followStorage(documents.map(({ id }) => id).reverse(), pauses());
      const failures: unknown[] = [];
      // A new paper goes before those that have only to be found unchanged.
      for (const id of done.toSorted((a, b) => Number(this.indexed.has(a)) - Number(this.indexed.has(b)))) {
        if (signal.aborted) return;
        if (this.checked.has(id)) continue;
        // A change from here on takes it out again.
        this.checked.add(id);
        await this.renew(id, pause).catch((error: unknown) => {
          this.checked.delete(id);
          if (!signal.aborted) failures.push(error);
        });
      }
      if (failures.length) throw failures[0];
    });
  }

  /** Other tabs scan and remove documents too. */
  private async followStorage(ids: string[], pause: () => Promise<void>): Promise<void> {
    const { storage } = this.store;
    for (const id of new Set([...this.indexed.keys(), ...ids])) {
      const turn = (await storage.get('scans', id))?.turn;
      if (turn === this.indexed.get(id)) continue;
      const stored = await storage.get('codes', id);
      if (turn === undefined || !stored) {
        this.collection.remove(id);
        this.indexed.delete(id);
        continue;
      }
      this.collection.add(id, stored.codes);
      this.indexed.set(id, turn);
      this.turn = Math.max(this.turn, turn);
      await pause();
    }
  }

  private async renew(id: string, pause: () => Promise<void>): Promise<void> {
    const { store } = this;
    const rows = await store.figures(id);
    const basis = hash([VERSION, ...rows.map(({ assetsId, figure }) => JSON.stringify([assetsId, outlineOf(figure)]))]);
    if (basis === (await store.storage.get('scans', id))?.basis) return;
    const [document] = await Array.fromAsync(gather(store, { documentIds: [id] }));
    if (!document) return;
    const { prints, unchecked } = await printsOf(document.record, (i) => document.assets(i).then(decodeCrop), pause);
    const { repeats, codes } = await scanPaper(this.collection, id, prints, pause);
    const turn = ++this.turn;
    this.indexed.set(id, turn);
    await store.update(id, async () => {
      if (!(await store.storage.get('documents', id))) return [];
      return [
        ...(await dropScan(store.storage, id)),
        put('scans', { id, basis, turn, figures: rows.length, pictures: prints.length, unchecked, repeats }),
        put('codes', { id, codes }),
        ...prints.map((print, i) => put('prints', { ...print, documentId: id, id: String(i) })),
      ];
    });
  }
}
