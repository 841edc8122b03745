/** The stored library as every open tab shares it: one writer at a time, and each change announced. */
import { withLock } from './locks.ts';
import { put, Storage, type Write } from './database.ts';
import { LESSON_ID } from './rows.ts';
import type { FigureRef, StoredAssets, StoredDocument, StoredFigure } from './rows.ts';
import { withDerived } from './derived.ts';

export interface Change {
  documentId: string;
  /** Whether the document's own entry was written. */
  entry: boolean;
  figureIds: string[];
}

const WRITE_LOCK = 'figlens-write';
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export class SharedStore {
  readonly storage = new Storage();
  private readonly announce: (change: Change) => void;

  constructor(announce: (change: Change) => void) {
    this.announce = announce;
  }

  /** The newest first. */
  async documents(): Promise<StoredDocument[]> {
    const documents = await this.storage.documents();
    return documents.sort((a, b) => b.addedAt - a.addedAt || byName(a.name, b.name));
  }

  /** In the order of the record, without those that were deleted. */
  async figures(documentId: string): Promise<StoredFigure[]> {
    const figures = await this.storage.rowsOf('figures', documentId);
    return figures.filter(({ deleted }) => !deleted).sort(inRecordOrder);
  }

  async assets({ documentId, id }: FigureRef): Promise<StoredAssets | undefined> {
    const assetsId = (await this.storage.get('figures', documentId, id))?.assetsId;
    return assetsId ? this.storage.get('assets', documentId, assetsId) : undefined;
  }

  saveWhatIsHeld(): Promise<void> {
    return withLock(WRITE_LOCK, async () => {
      for (const documentId of this.storage.heldDocuments()) await this.write(documentId, []);
    });
  }

  /** Nothing is written between what `plan` reads and what it returns. */
  update(documentId: string, plan: () => Promise<Write[]>): Promise<void> {
    return withLock(WRITE_LOCK, async () => {
      const writes = await plan();
      if (writes.length) await this.write(documentId, await this.completed(documentId, writes));
    });
  }

  private async completed(documentId: string, writes: Write[]): Promise<Write[]> {
    if (!writes.some(({ table, row }) => table === 'figures' && row)) return writes;
    const [lesson, stored] = await Promise.all([
      this.storage.get('models', LESSON_ID),
      this.storage.get('documents', documentId),
    ]);
    const entry = writes.find((write) => write.table === 'documents')?.row ?? stored;
    return writes.map((write) =>
      write.table === 'figures' && write.row && entry
        ? put('figures', withDerived(write.row, entry.settings, lesson))
        : write,
    );
  }

  private async write(documentId: string, writes: Write[]): Promise<void> {
    const written = await this.storage.write(documentId, writes);
    this.announce({
      documentId,
      entry: written.some(({ table }) => table === 'documents'),
      figureIds: written.filter(({ table }) => table === 'figures').map(({ id }) => id),
    });
  }
}

interface Placed {
  order: number;
  found: { page: number };
}

export const inRecordOrder = (a: Placed, b: Placed): number => a.found.page - b.found.page || a.order - b.order;
