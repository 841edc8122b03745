import type { Transaction } from 'dexie';
import { withDerived } from './derived.ts';
import { LESSON_ID, type StoredDocument, type StoredModel } from './rows.ts';
import { upgradeFigures, type OldFigure } from './version-1.ts';

/** Rewrites the rows of format 1, all or none. */
export async function upgradeTables(transaction: Transaction): Promise<void> {
  const documents = transaction.table<StoredDocument & { removedAt?: number | null }, string>('documents');
  const figures = transaction.table('figures');
  const lesson = await transaction.table<StoredModel, string>('models').get(LESSON_ID);
  for (const { removedAt, ...document } of await documents.toArray()) {
    const documentId = document.id;
    const rows = (await figures.where({ documentId }).toArray()) as OldFigure[];
    await figures.where({ documentId }).delete();
    if (removedAt) {
      await transaction.table('assets').where({ documentId }).delete();
      await transaction.table('files').delete(documentId);
      await documents.delete(documentId);
    } else {
      await documents.put(document);
      await figures.bulkPut(upgradeFigures(rows, document).map((row) => withDerived(row, document.settings, lesson)));
    }
  }
}
