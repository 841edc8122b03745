/** From the user's labels to a lesson, and to a preview of what it would change. */
import type { ClassLabel } from '../../record/class-label.ts';
import { tally } from '../../core/collections.ts';
import { mappedPanels, type MappedPanel } from '../map/mapped-panels.ts';
import { InputError } from '../../core/errors.ts';
import { readLesson, type Example, type Lesson } from '../../stages/classes/lesson-file.ts';
import { shuffled } from '../../stages/classes/learning/random.ts';
import { mostDoubtful, taughtClass } from '../../stages/classes/learning/taught-model.ts';
import { fitTaughtModel } from '../../stages/classes/learning/fit-taught-model.ts';
import { blobOfPicture, examplePicture } from './example-pictures.ts';
import { CLASSIFIER, featuredPanels, type Classify, type FeaturedPanel } from './features.ts';
import type { Entry } from '../search/search.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import type { PanelRef } from '../storage/rows.ts';
import { storedLesson } from './stored-lesson.ts';

/** Further labels count in the fit too, but a lesson keeps no picture of them. */
const PICTURES_PER_CLASS = 50;
const QUESTIONS = 12;

export interface Relabelling extends PanelRef {
  from: ClassLabel;
  to: ClassLabel;
  /** Null when the classifier's own class comes back. */
  confidence: number | null;
}

/** Reads a taught file, and makes sure that its pictures can be learned from later. */
export async function readWholeLesson(file: Blob): Promise<Lesson> {
  const lesson = await readLesson(file);
  for (const [index, { picture }] of lesson.examples.entries()) {
    const decoded = await createImageBitmap(blobOfPicture(picture)).catch((cause: unknown) => {
      throw new InputError(`This taught file is damaged at examples[${index}].picture. It cannot be decoded.`, {
        cause,
      });
    });
    decoded.close();
  }
  return lesson;
}

/** The file's own model serves if it suits this classifier and no other lesson has to join it. */
export async function importLesson(
  store: SharedStore,
  entries: Entry[],
  file: Blob,
  classify: Classify,
): Promise<Lesson> {
  const lesson = await readWholeLesson(file);
  const examples = lesson.examples.map((example): Example => ({ ...example, imported: true }));
  const { length } = await classify(blobOfPicture(examples[0].picture));
  const suits = lesson.classifier === CLASSIFIER && lesson.model.origin.length === length;
  return suits && !(await storedLesson(store.storage))
    ? { ...lesson, examples }
    : fitLesson(store, entries, examples, classify);
}

/** Of two examples of one panel, the later stands. */
export const mergeExamples = (...lists: Example[][]): Example[] => [
  ...new Map(lists.flat().map((example) => [example.id, example])).values(),
];

/** Learns from the user's labels, the examples that only the stored lesson still holds, and those `added`. */
export async function fitLesson(
  store: SharedStore,
  entries: Entry[],
  added: Example[],
  classify: Classify,
): Promise<Lesson> {
  const panels = featuredPanels(entries);
  const own = panels.filter((panel) => panel.source === 'user');
  const earlier = (await storedLesson(store.storage))?.examples ?? [];
  const [labelled, documents] = [new Set(own.map(exampleId)), new Set(panels.map(({ documentId }) => documentId))];
  const carried = mergeExamples(earlier, added).filter(
    // Where its document is here, an example of the user's own goes when its label does.
    ({ id, imported }) => !labelled.has(id) && (imported ?? !documents.has(id.split('/')[0])),
  );
  const taught = own.map(({ label, features }) => ({ label: label as ClassLabel, features }));
  for (const { label, picture } of carried) taught.push({ label, features: await classify(blobOfPicture(picture)) });
  if (!taught.length) throw new Error('No panel has a class from you yet.');

  const others = panels.flatMap(({ source, verdict, features }) =>
    source !== 'user' && verdict ? { verdict, features } : [],
  );
  const examples = [...carried, ...(await examplesOf(store, own))];
  return { classifier: CLASSIFIER, model: fitTaughtModel(taught, others), examples };
}

/** The least sure first, since those most need a look. */
export function previewOf({ model }: Lesson, entries: Entry[]): Relabelling[] {
  return featuredPanels(entries)
    .flatMap(({ documentId, id, panel, box, label, source, verdict, features }) => {
      if (source === 'user' || !verdict || !label) return [];
      const { label: to = verdict, confidence = null } = taughtClass(model, features, verdict) ?? {};
      return to === label ? [] : { documentId, id, panel, box, from: label, to, confidence };
    })
    .sort((a, b) => (a.confidence ?? 0) - (b.confidence ?? 0));
}

/** The panels to put to the user for a yes or a no. `from` is the class that a no confirms. */
export function questionsOf({ model }: Lesson, entries: Entry[]): Relabelling[] {
  const open = featuredPanels(entries).filter(({ source }) => source !== 'user');
  return mostDoubtful(model, open, QUESTIONS).flatMap(({ panel: { documentId, id, panel, box, verdict }, label }) =>
    verdict ? { documentId, id, panel, box, from: verdict, to: label, confidence: null } : [],
  );
}

/** How many of the user's labels the stored lesson has not learned. */
export async function unlearnedLabels(store: SharedStore, entries: Entry[]): Promise<number> {
  const examples = (await storedLesson(store.storage))?.examples ?? [];
  const [known, sizes] = [new Map(examples.map(({ id, label }) => [id, label])), tally(examples, ({ label }) => label)];
  // Of a class with many labels, a lesson keeps only some.
  const isLearned = (panel: MappedPanel) =>
    known.get(exampleId(panel)) === panel.label || (sizes.get(panel.label!) ?? 0) >= PICTURES_PER_CLASS;
  return mappedPanels(entries).filter((panel) => panel.source === 'user' && !isLearned(panel)).length;
}

const exampleId = ({ documentId, panel }: PanelRef): string => `${documentId}/${panel}`;

async function examplesOf(store: SharedStore, own: FeaturedPanel[]): Promise<Example[]> {
  const draw = async (panel: FeaturedPanel) => {
    const assets = await store.assets(panel);
    return assets && examplePicture(assets, panel.box);
  };
  const examples: Example[] = [];
  for (const label of new Set(own.flatMap(({ label }) => label ?? []))) {
    for (const panel of shuffled(own.filter((it) => it.label === label)).slice(0, PICTURES_PER_CLASS)) {
      const picture = await draw(panel);
      if (picture) examples.push({ id: exampleId(panel), label, picture });
    }
  }
  return examples;
}
