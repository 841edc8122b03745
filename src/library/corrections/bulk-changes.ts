/** Changes to many figures at once, each undone as one. Their steps stay in the worker, since they can be large. */
import { partsOf, type ClassLabel } from '../../record/class-label.ts';
import type { Lesson } from '../teaching/lesson-file.ts';
import { CHANGED_ELSEWHERE } from './corrections.ts';
import { correctFigure, DOCUMENT_REMOVED, undoStep, type Step } from './revisions.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import { adoptLesson, storedLesson } from '../teaching/stored-lesson.ts';
import type { PanelRef } from '../storage/rows.ts';

export interface Labelled extends PanelRef {
  label: ClassLabel;
}

export interface Sweep {
  id: string;
  /** The figures that were left alone, because they had changed in the meantime. */
  passedOver: number;
}

interface Undoing {
  steps: Step[];
  /** The lesson to go back to, if the sweep changed it. */
  lesson?: Lesson | null;
}

export class Sweeps {
  private readonly undoings = new Map<string, Undoing>();
  private readonly store: SharedStore;

  constructor(store: SharedStore) {
    this.store = store;
  }

  /** Gives panels the user's own labels, and adopts `lesson` unless it is left out. */
  make(labelled: Labelled[], lesson?: Lesson | null): Promise<Sweep> {
    const changes = [...Map.groupBy(labelled, ({ id }) => id).values()].map((panels) => () => {
      const corrections = panels.map(({ box, label }) => ({ kind: 'set-class' as const, box, ...partsOf(label) }));
      return correctFigure(this.store, panels[0], ...corrections);
    });
    return this.run(changes, lesson);
  }

  /** Gives the sweep that takes this undoing back. */
  undo(id: string): Promise<Sweep> {
    const undoing = this.undoings.get(id);
    if (!undoing) throw new Error('It has been undone already.');
    this.undoings.delete(id);
    const changes = undoing.steps.map((step) => () => undoStep(this.store, step));
    return this.run(changes, undoing.lesson);
  }

  private async run(changes: (() => Promise<Step>)[], lesson: Lesson | null | undefined): Promise<Sweep> {
    const undoing: Undoing = { steps: [] };
    for (const change of changes) await change().then((step) => undoing.steps.push(step), ignoreConflict);
    if (lesson !== undefined) {
      undoing.lesson = await storedLesson(this.store.storage);
      await adoptLesson(this.store, lesson);
    }
    const id = crypto.randomUUID();
    this.undoings.set(id, undoing);
    return { id, passedOver: changes.length - undoing.steps.length };
  }
}

function ignoreConflict(error: Error): void {
  if (![CHANGED_ELSEWHERE, DOCUMENT_REMOVED].includes(error.message)) throw error;
}
