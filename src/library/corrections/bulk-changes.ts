/** Changes to many figures at once, each undone as one. Their steps stay in the worker, since they can be many. */
import { sum } from '../../core/collections.ts';
import { type ClassLabel } from '../../record/class-label.ts';
import { panelEdit } from '../../record/corrections.ts';
import type { Figure } from '../../record/schema.ts';
import { isUsersOwn } from '../../record/users-own.ts';
import { usersModality } from '../../stages/classes/taught-classes.ts';
import type { PanelRef } from '../storage/rows.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import type { Lesson } from '../../stages/classes/lesson-file.ts';
import { adoptLesson, storedLesson } from '../teaching/stored-lesson.ts';
import { correctFigure, GONE, undoStep, type Step } from './steps.ts';

export interface Labelled extends PanelRef {
  label: ClassLabel;
}

export interface BulkChange {
  id: string;
  /** The panels that got a class from the user, and those whose class a lesson changed. */
  labelled: number;
  relabelled: number;
}

interface Undoing {
  steps: Step[];
  /** The lesson to go back to, if the change replaced it. */
  lesson?: Lesson | null;
}

export class BulkChanges {
  readonly #undoings = new Map<string, Undoing>();
  readonly #store: SharedStore;

  constructor(store: SharedStore) {
    this.#store = store;
  }

  /** Gives panels the user's own labels. */
  label(panels: Labelled[]): Promise<BulkChange> {
    return this.#run(this.#labelling(panels, true));
  }

  /** The panels that are `kept` get their labels as the user's own, unless the user has given them one since. */
  adopt(lesson: Lesson | null, kept: Labelled[] = []): Promise<BulkChange> {
    return this.#run(this.#labelling(kept, false), lesson);
  }

  /** Gives the user's panels of one class another label, and the lesson too. */
  replace(panels: Labelled[], lesson: Lesson | null): Promise<BulkChange> {
    return this.#run(this.#labelling(panels, true), lesson);
  }

  /** Gives the change that takes this undoing back. */
  undo(id: string): Promise<BulkChange> {
    const undoing = this.#undoings.get(id);
    if (!undoing) throw new Error('It has been undone already.');
    this.#undoings.delete(id);
    const changes = undoing.steps.map((step) => () => undoStep(this.#store, step));
    return this.#run(changes, undoing.lesson);
  }

  #labelling(labelled: Labelled[], overOwn: boolean): (() => Promise<Step>)[] {
    const byFigure = Map.groupBy(labelled, ({ documentId, id }) => `${documentId}/${id}`);
    return [...byFigure.values()].map((some) => {
      const plan = ({ panels }: Figure) =>
        panels.flatMap((panel) => {
          const label = some.find((it) => it.panel === panel.id)?.label;
          if (!label || (isUsersOwn(panel) && !overOwn)) return [];
          return panelEdit(panel, { modality: usersModality(label) });
        });
      return () => correctFigure(this.#store, some[0], plan);
    });
  }

  async #run(changes: (() => Promise<Step>)[], lesson?: Lesson | null): Promise<BulkChange> {
    const undoing: Undoing = { steps: [] };
    for (const change of changes) await change().then((step) => undoing.steps.push(step), ignoreGone);
    let relabelled = 0;
    if (lesson !== undefined) {
      undoing.lesson = await storedLesson(this.#store.storage);
      relabelled = await adoptLesson(this.#store, lesson);
    }
    const id = crypto.randomUUID();
    this.#undoings.set(id, undoing);
    return { id, labelled: sum(undoing.steps, ({ corrections }) => corrections.length), relabelled };
  }
}

function ignoreGone(error: Error): void {
  if (error.message !== GONE) throw error;
}
