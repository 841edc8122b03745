/** Adding and removing documents. */
import { kindOf } from '../../sources/file-kinds.ts';
import type { Settings } from '../../stages/settings.ts';
import { sha256 } from '../../core/sha256.ts';
import type { SharedStore } from './shared-store.ts';
import { drop, put, type Write } from './database.ts';
import type { StoredDocument } from './rows.ts';

export interface Added {
  id: string;
  /** The name under which the library already holds this file's results, if it does. */
  knownAs: string | null;
}

export async function addDocument(store: SharedStore, file: File, settings: Settings, addedAt: number): Promise<Added> {
  // Refuses a file of the wrong kind or size before it is read whole.
  await kindOf(file);
  const id = await sha256(file);
  const added: Added = { id, knownAs: null };
  await purgeDocument(store, id);
  await store.update(id, async () => {
    const known = await store.storage.get('documents', id);
    if (known?.status === 'done' || known?.status === 'waiting') {
      added.knownAs = known.name;
      return [];
    }
    const entry = { id, name: file.name, addedAt, settings, removedAt: null, message: null, head: null };
    return [put('documents', { ...entry, status: 'waiting' }), put('files', { id, content: file })];
  });
  return added;
}

export type EntryChange = Partial<Pick<StoredDocument, 'status' | 'message' | 'settings' | 'removedAt'>>;

/** With `onlyIf`, leaves alone a document that has meanwhile reached another status. */
export function changeEntry(
  store: SharedStore,
  id: string,
  change: EntryChange,
  onlyIf?: StoredDocument['status'],
): Promise<void> {
  return store.update(id, async () => {
    const entry = await store.storage.get('documents', id);
    return entry && (!onlyIf || entry.status === onlyIf) ? [put('documents', { ...entry, ...change })] : [];
  });
}

/** Deletes a removed document for good. Does nothing to one that was not removed, or has been put back. */
export function purgeDocument(store: SharedStore, id: string): Promise<void> {
  return store.update(id, async () => {
    if (!(await store.storage.get('documents', id))?.removedAt) return [];
    const writes: Write[] = [drop('documents', id), drop('files', id)];
    for (const table of ['figures', 'assets'] as const) {
      for (const row of await store.storage.rowsOf(table, id)) writes.push(drop(table, row.id));
    }
    return writes;
  });
}

export async function purgeRemovedBefore(store: SharedStore, time: number): Promise<void> {
  for (const { id, removedAt } of await store.storage.documents()) {
    if (removedAt && removedAt < time) await purgeDocument(store, id);
  }
}
