/** IndexedDB, with memory standing in for whatever it refuses. */
import { Dexie, type IndexableType, type Table } from 'dexie';
import { SCAN_KEYS, type ScanRows } from '../duplicates/rows.ts';
import { upgradeTables } from './upgrade-tables.ts';
import type {
  KeptFigure,
  StoredAssets,
  StoredDocument,
  StoredExamples,
  StoredFigure,
  StoredFile,
  StoredModel,
} from './rows.ts';

interface Rows extends ScanRows {
  documents: StoredDocument;
  files: StoredFile;
  figures: StoredFigure;
  assets: StoredAssets;
  models: StoredModel;
  examples: StoredExamples;
  /** Work on many documents that has begun, and that a closed tab may have left undone. */
  chores: { id: string };
}
type TableName = keyof Rows;

/** A null row deletes. */
export type Write = { [T in TableName]: { table: T; id: string; row: Rows[T] | null } }[TableName];
export type StorageTrouble = 'full' | 'unavailable';

const KEYS: Record<TableName, string> = {
  documents: 'id',
  files: 'id',
  figures: '[documentId+id]',
  assets: '[documentId+id]',
  models: 'id',
  examples: 'id',
  chores: 'id',
  ...SCAN_KEYS,
};
/** Grows when a table is added, which leaves the rows of the others as they are. */
const TABLES_VERSION = 5;
/** Before this, the tables held rows of format 1. */
const FIRST_OF_FORMAT_2 = 3;

/** What is derived of a figure is added by the shared store. */
export const put = <T extends TableName>(table: T, row: T extends 'figures' ? KeptFigure : Rows[T]) =>
  ({ table, id: row.id, row }) as Write;
export const drop = (table: TableName, id: string): Write => ({ table, id, row: null });

const keyOf = (table: TableName, documentId: string, id: string): IndexableType =>
  KEYS[table] === 'id' ? id : [documentId, id];

export class Storage {
  private readonly database = new Dexie('figlens');
  private readonly opened: Promise<boolean>;
  /** By document. They go in together or not at all, so a stored document never lacks a part. */
  private readonly unsaved = new Map<string, Map<string, Write>>();
  private refusal: StorageTrouble = 'unavailable';

  constructor() {
    this.database.version(FIRST_OF_FORMAT_2).stores(KEYS).upgrade(upgradeTables);
    this.database.version(TABLES_VERSION).stores(KEYS);
    this.opened = this.database.open().then(
      () => true,
      () => false,
    );
  }

  async trouble(): Promise<StorageTrouble | null> {
    return !(await this.opened) || this.unsaved.size ? this.refusal : null;
  }

  async get<T extends TableName>(table: T, documentId: string, id = documentId): Promise<Rows[T] | undefined> {
    const held = this.unsaved.get(documentId)?.get(`${table}/${id}`);
    if (held) return (held.row as Rows[T] | null) ?? undefined;
    return (await this.opened) ? this.table(table).get(keyOf(table, documentId, id)) : undefined;
  }

  async documents(): Promise<StoredDocument[]> {
    const saved = (await this.opened) ? await this.table('documents').toArray() : [];
    return this.withUnsaved('documents', saved, this.heldDocuments());
  }

  async rowsOf<T extends 'figures' | 'assets'>(table: T, documentId: string): Promise<Rows[T][]> {
    const saved = (await this.opened) ? await this.table(table).where({ documentId }).toArray() : [];
    return this.withUnsaved(table, saved, [documentId]);
  }

  /**
   * Never fails. What cannot be saved is held, and offered again with the document's next write.
   * Gives the writes that have now taken effect, in this tab or for all.
   */
  async write(documentId: string, writes: Write[]): Promise<Write[]> {
    const batch = new Map(this.unsaved.get(documentId));
    for (const write of writes) batch.set(`${write.table}/${write.id}`, write);
    const saved = await this.save(documentId, [...batch.values()]);
    if (saved) this.unsaved.delete(documentId);
    else this.unsaved.set(documentId, batch);
    return saved ? [...batch.values()] : writes;
  }

  heldDocuments(): string[] {
    return [...this.unsaved.keys()];
  }

  private async save(documentId: string, writes: Write[]): Promise<boolean> {
    if (!(await this.opened)) return false;
    try {
      await this.database.transaction('rw', Object.keys(KEYS), () =>
        Dexie.Promise.all(
          writes.map(({ table, id, row }) =>
            row ? this.table(table).put(row) : this.table(table).delete(keyOf(table, documentId, id)),
          ),
        ),
      );
      return true;
    } catch (error) {
      // An aborted transaction carries the cause inside.
      const { name, inner } = error as Error & { inner?: Error };
      this.refusal = [name, inner?.name].includes('QuotaExceededError') ? 'full' : 'unavailable';
      return false;
    }
  }

  private table<T extends TableName>(name: T): Table<Rows[T]> {
    return this.database.table(name);
  }

  private withUnsaved<T extends TableName>(table: T, saved: Rows[T][], documentIds: string[]): Rows[T][] {
    const rows = new Map(saved.map((row) => [row.id, row]));
    for (const write of documentIds.flatMap((id) => [...(this.unsaved.get(id)?.values() ?? [])])) {
      if (write.table !== table) continue;
      if (write.row) rows.set(write.id, write.row as Rows[T]);
      else rows.delete(write.id);
    }
    return [...rows.values()];
  }
}
