/** Removing documents, and saving and restoring the whole library. */
import { count } from '../../core/count.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { resumeRecomputing } from './recomputing.ts';
import { download } from './exporting.ts';

import { library } from './library-client.ts';
import { notify, report, whileBusy } from './notices.ts';
import { pick } from './pick.ts';
import { figureAt, go, route } from './route.ts';
import { deselectDocuments } from './selection.ts';
import { forgetSource } from './sources.ts';
import { propose } from './teaching.ts';

export const LIBRARY_EXTENSION = '.figlens';

/** Asks the browser not to evict the library when the disk fills up. */
export const keepStorage = (): void => void navigator.storage?.persist().catch(() => false);

export async function removeDocuments(doomed: StoredDocument[]): Promise<void> {
  const ids = doomed.map(({ id }) => id);
  const { doc, figure } = route.get();
  if (ids.includes(doc ?? figureAt(figure ?? '').documentId)) go({});
  deselectDocuments(ids);
  forgetSource();
  const removal = await library.remove(ids);
  notify({
    title: `Removed ${doomed.length === 1 ? doomed[0].name : count(doomed.length, 'document')}`,
    action: { name: 'Undo', run: () => void library.undoRemoval(removal).then(() => resumeRecomputing()) },
    onExpire: () => void library.confirmRemoval(removal),
  });
}

export function saveLibrary(): void {
  const name = `library-${new Date().toISOString().slice(0, 10)}${LIBRARY_EXTENSION}`;
  whileBusy('Saving the library…', library.save()).then(
    (file) => download(file, name),
    report('The library was not saved'),
  );
}

export async function chooseLibrary(): Promise<void> {
  for (const file of await pick({ accept: LIBRARY_EXTENSION })) await restoreLibrary(file);
}

export async function restoreLibrary(file: File): Promise<void> {
  try {
    const restored = await whileBusy('Restoring the library…', library.restore(file));
    const { documents, known, conflicts, mergedLessons } = restored;
    keepStorage();
    const details = [
      known > 0 && `${count(known, 'document')} had been here already, and gained only corrections.`,
      conflicts > 0 && `Other corrections had been made here in ${count(conflicts, 'place')}, and prevail.`,
    ];
    notify({
      title: documents > known ? `Restored ${count(documents - known, 'document')}` : 'No document was added',
      detail: details.filter(Boolean).join(' '),
      isError: conflicts > 0,
    });
    if (mergedLessons)
      notify({
        title: 'The file had a lesson of its own',
        detail: 'Its examples were added to yours.',
        action: { name: 'Learn again', run: () => void propose() },
      });
    await resumeRecomputing();
  } catch (error) {
    report(`${file.name} was not restored`)(error);
  }
}
