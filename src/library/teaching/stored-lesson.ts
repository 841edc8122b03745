/** Keeps the lesson, and keeps the library's figures in step with it. */
import type { Settings } from '../../stages/settings.ts';
import type { Lesson } from './lesson-file.ts';
import { relabel } from '../../stages/classes/relabel.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import { drop, put, type Storage, type Write } from '../storage/database.ts';
import { LESSON_ID, type StoredFigure } from '../storage/rows.ts';

export async function storedLesson(storage: Storage): Promise<Lesson | null> {
  const [fitted, kept] = await Promise.all([storage.get('models', LESSON_ID), storage.get('examples', LESSON_ID)]);
  return fitted && kept ? { classifier: fitted.classifier, model: fitted.model, examples: kept.examples } : null;
}

export function storeLesson(store: SharedStore, lesson: Lesson | null): Promise<void> {
  const writes = lesson
    ? [
        put('models', {
          id: LESSON_ID,
          classifier: lesson.classifier,
          model: lesson.model,
          labels: lesson.examples.map(({ label }) => label),
        }),
        put('examples', { id: LESSON_ID, examples: lesson.examples }),
      ]
    : [drop('models', LESSON_ID), drop('examples', LESSON_ID)];
  return store.update(LESSON_ID, () => Promise.resolve(writes));
}

/** Stores the lesson, or forgets it, and relabels every figure to suit. */
export async function adoptLesson(store: SharedStore, lesson: Lesson | null): Promise<void> {
  await storeLesson(store, lesson);
  for (const { id, settings } of await store.storage.documents()) {
    await store.update(id, async () =>
      (await store.storage.rowsOf('figures', id)).flatMap((row) => {
        const next = relabelled(row, lesson, settings);
        return next === row ? [] : put('figures', next);
      }),
    );
  }
}

/** Every figure passes through here on its way into storage, be it new, recomputed, restored or brought back by an undo. */
export async function withLessonApplied(storage: Storage, documentId: string, writes: Write[]): Promise<Write[]> {
  if (!writes.some(({ table, row }) => table === 'figures' && row)) return writes;
  const [fitted = null, stored] = await Promise.all([
    storage.get('models', LESSON_ID),
    storage.get('documents', documentId),
  ]);
  const entry = writes.find((write) => write.table === 'documents')?.row ?? stored;
  return writes.map((write) => {
    if (write.table !== 'figures' || !write.row || !entry) return write;
    // The classes that a lesson gave stand while it cannot judge the figure again.
    return fitted && !canJudge(fitted, write.row)
      ? write
      : put('figures', relabelled(write.row, fitted, entry.settings));
  });
}

type Fitted = Omit<Lesson, 'examples'>;

const canJudge = ({ classifier, model }: Fitted, row: StoredFigure): boolean =>
  row.classifier === classifier &&
  row.features.every(({ length }) => length === model.origin.length) &&
  row.stale.every((stale) => stale === 'readings');

function relabelled(row: StoredFigure, fitted: Fitted | null, settings: Settings): StoredFigure {
  const figure = relabel(row.figure, row.features, fitted && canJudge(fitted, row) ? fitted.model : null, settings);
  return figure === row.figure ? row : { ...row, figure };
}
