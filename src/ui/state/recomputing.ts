/** Recomputes what corrections leave stale. */
import { withLock } from '../../library/storage/locks.ts';
import type { FigureRef } from '../../library/storage/rows.ts';
import { getEngine } from './engine-client.ts';
import { findDocument, library } from './library-client.ts';
import { report } from './notices.ts';
import { figurePath } from './route.ts';
import { withSource } from './sources.ts';
import { coalesce, createStore } from './store.ts';

/** Whether stale figures are being worked on, rather than left after a failure. */
export const recomputing = createStore(false);

const touched = new Map<string, FigureRef>();

export function recompute(figures: FigureRef[]): Promise<void> {
  for (const { documentId, id } of figures) touched.set(figurePath({ documentId, id }), { documentId, id });
  return recomputeTouched();
}

/** Finishes what a closed tab or a failure has left stale, in one document or in all. */
export const resumeRecomputing = async (documentId?: string): Promise<void> =>
  recompute(await library.staleFigures(documentId));

const recomputeTouched = coalesce(async () => {
  for (const [path, ref] of touched) {
    touched.delete(path);
    const title = `${findDocument(ref.documentId)?.name}: the correction is kept, but not followed through`;
    const failure = report(title, { name: 'Try again', run: () => void recompute([ref]) });
    await withLock(`figlens-recompute-${path}`, () => recomputeFigure(ref)).catch(failure);
  }
  recomputing.set(false);
});

async function recomputeFigure(ref: FigureRef): Promise<void> {
  const [job, entry] = await Promise.all([library.jobFor(ref), library.document(ref.documentId)]);
  if (!job || !entry) return;
  recomputing.set(true);
  const engine = await getEngine();
  await library.storeRecomputed(ref, await withSource(entry.id, (it) => engine.analyseFigure(it, job, entry.settings)));
}
