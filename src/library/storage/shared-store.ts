/** The stored library as every open tab shares it: one writer at a time, and each change announced. */
import { withLock } from './locks.ts';
import { Storage, type Write } from './database.ts';
import type { FigureRef, StoredAssets, StoredDocument, StoredFigure } from './rows.ts';
import { withLessonApplied } from '../teaching/stored-lesson.ts';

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

  /** The newest first, without those that were removed. */
  async documents(): Promise<StoredDocument[]> {
    const documents = (await this.storage.documents()).filter(({ removedAt }) => removedAt === null);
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
      if (writes.length) await this.write(documentId, await withLessonApplied(this.storage, documentId, writes));
    });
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
  origin: { page: number };
}

export const inRecordOrder = (a: Placed, b: Placed): number => a.origin.page - b.origin.page || a.order - b.order;
