/** The searchable form of every figure, in memory. A document is read when it is first needed. */
import { entryOf, type Entry } from './search';
import { inRecordOrder, type Change, type Shelf } from './shelf';

export class Catalogue {
  private readonly shelf: Shelf;
  private readonly byDocument = new Map<string, Promise<Entry[]>>();
  private documentIds: Promise<string[]> | undefined;

  constructor(shelf: Shelf) {
    this.shelf = shelf;
  }

  /** Of one document, or of the whole library. */
  async entries(documentId?: string): Promise<Entry[]> {
    this.documentIds ??= this.shelf.documents().then((documents) => documents.map(({ id }) => id));
    const lists: Entry[][] = [];
    // One at a time, so that only one document's full records are in memory.
    for (const id of documentId ? [documentId] : await this.documentIds) lists.push(await this.entriesOf(id));
    return lists.flat();
  }

  notice({ documentId, entry, figureIds }: Change): void {
    if (entry) this.documentIds = undefined;
    const known = this.byDocument.get(documentId);
    if (!known || !figureIds.length) return;
    const updated = known.then(async (entries) => {
      const rows = await Promise.all(figureIds.map((id) => this.shelf.storage.get('figures', documentId, id)));
      const changed = rows.flatMap((row) => (row && !row.deleted ? entryOf(row) : []));
      return [...entries.filter(({ id }) => !figureIds.includes(id)), ...changed].sort(inRecordOrder);
    });
    this.byDocument.set(documentId, updated);
  }

  private entriesOf(documentId: string): Promise<Entry[]> {
    const entries = this.byDocument.get(documentId) ?? this.shelf.figures(documentId).then((all) => all.map(entryOf));
    this.byDocument.set(documentId, entries);
    return entries;
  }
}
