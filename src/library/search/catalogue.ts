/** The searchable form of every figure, in memory. A document is read when it is first needed. */
import { entryOf, type Entry } from './search.ts';
import { inRecordOrder, type Change, type SharedStore } from '../storage/shared-store.ts';

export class Catalogue {
  private readonly store: SharedStore;
  private readonly byDocument = new Map<string, Promise<Entry[]>>();
  private readonly read = new Set<string>();
  private documentIds: Promise<string[]> | undefined;

  constructor(store: SharedStore) {
    this.store = store;
  }

  /** Of one document, or of the whole library. */
  async entries(documentId?: string): Promise<Entry[]> {
    return (await this.entriesWithin(Infinity, documentId)).entries;
  }

  /** Stops at the first document that it would have to read after `patience` milliseconds. */
  async entriesWithin(patience: number, documentId?: string): Promise<{ entries: Entry[]; partial: boolean }> {
    this.documentIds ??= this.store.documents().then((documents) => documents.map(({ id }) => id));
    const ids = documentId ? [documentId] : await this.documentIds;
    const deadline = performance.now() + patience;
    const lists: Entry[][] = [];
    // One at a time, so that only one document's full records are in memory.
    for (const id of ids) {
      if (lists.length && !this.read.has(id) && performance.now() > deadline) break;
      lists.push(await this.entriesOf(id));
      this.read.add(id);
    }
    return { entries: lists.flat(), partial: lists.length < ids.length };
  }

  notice({ documentId, entry, figureIds }: Change): void {
    if (entry) this.documentIds = undefined;
    const known = this.byDocument.get(documentId);
    if (!known || !figureIds.length) return;
    const updated = known.then(async (entries) => {
      const rows = await Promise.all(figureIds.map((id) => this.store.storage.get('figures', documentId, id)));
      const changed = rows.flatMap((row) => (row && !row.deleted ? entryOf(row) : []));
      return [...entries.filter(({ id }) => !figureIds.includes(id)), ...changed].sort(inRecordOrder);
    });
    this.byDocument.set(documentId, updated);
  }

  private entriesOf(documentId: string): Promise<Entry[]> {
    const entries = this.byDocument.get(documentId) ?? this.store.figures(documentId).then((all) => all.map(entryOf));
    this.byDocument.set(documentId, entries);
    return entries;
  }
}
