/** Removing documents, and saving and restoring the whole library. */
import { count } from '../../core/count.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { resumeRecomputing } from './correcting.ts';
import { download } from './exporting.ts';

import { library } from './library-client.ts';
import { notify, report, whileBusy } from './notices.ts';
import { pick } from './pick.ts';
import { figureAt, go, route } from './route.ts';
import { deselectDocuments } from './selection.ts';
import { forgetSource } from './sources.ts';
import { propose } from './teaching.ts';

export const LIBRARY_EXTENSION = '.figlens';
/** Longer than any tab offers to undo a removal. */
const REMOVAL_GRACE_MS = 60_000;

export const purgeOldRemovals = (): Promise<void> => library.purgeRemovedBefore(Date.now() - REMOVAL_GRACE_MS);

export async function removeDocuments(doomed: StoredDocument[]): Promise<void> {
  const ids = doomed.map(({ id }) => id);
  const mark = (removedAt: number | null) => Promise.all(ids.map((id) => library.changeEntry(id, { removedAt })));
  const { doc, figure } = route.get();
  if (ids.includes(doc ?? figureAt(figure ?? '').documentId)) go({});
  deselectDocuments(ids);
  forgetSource();
  await mark(Date.now());
  notify({
    title: `Removed ${doomed.length === 1 ? doomed[0].name : count(doomed.length, 'document')}`,
    action: { name: 'Undo', run: () => void mark(null) },
    onExpire: () => ids.forEach((id) => void library.purge(id)),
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
    const { documents, conflicts, mergedLessons } = await whileBusy('Restoring the library…', library.restore(file));
    const detail = `${count(conflicts, 'figure')} had other corrections here, which were kept.`;
    notify({ title: `Restored ${count(documents, 'document')}`, ...(conflicts && { detail, isError: true }) });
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
