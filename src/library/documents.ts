/** Adding and removing documents. */
import { kindOf } from '../core/inputs';
import type { Settings } from '../core/settings';
import { sha256 } from '../core/sha256';
import type { Shelf } from './shelf';
import { drop, put, type Write } from './storage';
import type { StoredDocument } from './stored';

export interface Added {
  id: string;
  /** The name under which the library already holds this file's results, if it does. */
  knownAs: string | null;
}

export async function addDocument(shelf: Shelf, file: File, settings: Settings, addedAt: number): Promise<Added> {
  // Refuses a file of the wrong kind or size before it is read whole.
  await kindOf(file);
  const id = await sha256(file);
  const added: Added = { id, knownAs: null };
  await purgeDocument(shelf, id);
  await shelf.update(id, async () => {
    const known = await shelf.storage.get('documents', id);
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
  shelf: Shelf,
  id: string,
  change: EntryChange,
  onlyIf?: StoredDocument['status'],
): Promise<void> {
  return shelf.update(id, async () => {
    const entry = await shelf.storage.get('documents', id);
    return entry && (!onlyIf || entry.status === onlyIf) ? [put('documents', { ...entry, ...change })] : [];
  });
}

/** Deletes a removed document for good. Does nothing to one that was not removed, or has been put back. */
export function purgeDocument(shelf: Shelf, id: string): Promise<void> {
  return shelf.update(id, async () => {
    if (!(await shelf.storage.get('documents', id))?.removedAt) return [];
    const writes: Write[] = [drop('documents', id), drop('files', id)];
    for (const table of ['figures', 'assets'] as const) {
      for (const row of await shelf.storage.rowsOf(table, id)) writes.push(drop(table, row.id));
    }
    return writes;
  });
}

export async function purgeRemovedBefore(shelf: Shelf, time: number): Promise<void> {
  for (const { id, removedAt } of await shelf.storage.documents()) {
    if (removedAt && removedAt < time) await purgeDocument(shelf, id);
  }
}
