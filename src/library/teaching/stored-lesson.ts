/** Keeps the lesson, and keeps the library's figures in step with it. */
import type { Lesson } from '../../stages/classes/lesson-file.ts';
import { isEqual } from 'ohash';
import { labelOf } from '../../record/class-label.ts';
import { figureOf } from '../../engine/figure/compose.ts';
import { taughtBy } from '../storage/derived.ts';
import type { Figure } from '../../record/schema.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import { drop, put, type Storage, type Write } from '../storage/database.ts';
import { LESSON_ID } from '../storage/rows.ts';

export async function storedLesson(storage: Storage): Promise<Lesson | null> {
  const [fitted, kept] = await Promise.all([storage.get('models', LESSON_ID), storage.get('examples', LESSON_ID)]);
  return fitted && kept ? { classifier: fitted.classifier, model: fitted.model, examples: kept.examples } : null;
}

export function storeLesson(store: SharedStore, lesson: Lesson | null, ...more: Write[]): Promise<void> {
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
  return store.update(LESSON_ID, () => Promise.resolve([...writes, ...more]));
}

/** Stores the lesson, or forgets it, and relabels every figure to suit. Gives how many panels changed their class. */
export async function adoptLesson(store: SharedStore, lesson: Lesson | null): Promise<number> {
  await storeLesson(store, lesson, put('chores', { id: LESSON_ID }));
  return relabel(store);
}

/** For a tab that closed before every figure was relabelled. */
export async function resumeRelabelling(store: SharedStore): Promise<void> {
  if (await store.storage.get('chores', LESSON_ID)) await relabel(store);
}

async function relabel(store: SharedStore): Promise<number> {
  let relabelled = 0;
  for (const { id } of await store.storage.documents()) {
    await store.update(id, async () => {
      // Another tab may have changed it meanwhile.
      const lesson = await store.storage.get('models', LESSON_ID);
      return (await store.storage.rowsOf('figures', id)).flatMap((row) => {
        const taught = (lesson && taughtBy(lesson, row)) ?? {};
        if (isEqual(taught, row.taught)) return [];
        const [before, after] = [row.figure, figureOf(row, taught)].map(labelsOf);
        if (!row.deleted) relabelled += after.filter((label, index) => label !== before[index]).length;
        return put('figures', { ...row, taught });
      });
    });
  }
  await store.update(LESSON_ID, () => Promise.resolve([drop('chores', LESSON_ID)]));
  return relabelled;
}

const labelsOf = ({ panels }: Figure) => panels.map(({ modality }) => modality && labelOf(modality));
