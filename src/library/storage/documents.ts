/** Adding and removing documents. */
import { sha256 } from '../../core/sha256.ts';
import { kindOf } from '../../sources/file-kinds.ts';
import type { Settings } from '../../stages/settings.ts';
import { putIn, takeOut, type Contents } from './contents.ts';
import { put } from './database.ts';
import type { StoredDocument } from './rows.ts';
import type { SharedStore } from './shared-store.ts';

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
  await store.update(id, async () => {
    const known = await store.storage.get('documents', id);
    if (known?.status === 'done' || known?.status === 'waiting') {
      added.knownAs = known.name;
      return [];
    }
    const entry = { head: null, ...known, id, name: file.name, addedAt, settings, message: null };
    return [put('documents', { ...entry, status: 'waiting' }), put('files', { id, content: file })];
  });
  return added;
}

export type EntryChange = Partial<Pick<StoredDocument, 'status' | 'message' | 'settings'>>;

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

/** A removed document leaves storage at once. For as long as that can be undone, it is held here, in one tab's memory. */
export function createRemovals(store: SharedStore) {
  const held = new Map<string, Contents[]>();
  return {
    async remove(ids: string[]): Promise<string> {
      const [removal, contents] = [crypto.randomUUID(), [] as Contents[]];
      for (const id of ids) contents.push(...[await takeOut(store, id)].filter((it) => it !== undefined));
      held.set(removal, contents);
      return removal;
    },
    async undoRemoval(removal: string): Promise<void> {
      for (const contents of held.get(removal) ?? []) await putIn(store, contents);
      held.delete(removal);
    },
    async confirmRemoval(removal: string): Promise<void> {
      held.delete(removal);
      await store.saveWhatIsHeld();
    },
  };
}
