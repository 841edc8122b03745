/** Teaching: a lesson is fitted or read from a file, previewed, and only then adopted. */
import { count } from '../../core/count.ts';
import type { Relabelling } from '../../library/teaching/propose-lesson.ts';
import { correctionsSettled, sweep } from './correcting.ts';
import { download } from './exporting.ts';
import { classify, renewFeatures } from './features.ts';
import { library } from './library-client.ts';
import { report } from './notices.ts';
import { pick } from './pick.ts';
import { go } from './route.ts';
import { createStore } from './store.ts';

export const TAUGHT_EXTENSION = '.figlens-taught';

export const proposal = createStore<Relabelling[] | 'fitting' | null>(null);

export async function propose(file?: File): Promise<void> {
  go({ view: 'teach' });
  const earlier = proposal.get();
  if (earlier === 'fitting') return report('Figlens is still learning')('Try again when it has finished.');
  proposal.set('fitting');
  try {
    await correctionsSettled();
    await renewFeatures();
    proposal.set(await library.proposeLesson(classify, file));
  } catch (error) {
    proposal.set(earlier);
    report(file ? `${file.name} was not imported` : 'Figlens could not learn')(error);
  }
}

/** The `refused` panels keep their classes, as the user's own. */
export async function adopt(changes: Relabelling[], refused: Relabelling[]): Promise<void> {
  const relabelled = changes.length - refused.length;
  const kept = refused.map(({ documentId, id, box, from }) => ({ documentId, id, box, label: from }));
  proposal.set(null);
  await sweep(relabelled ? `Relabelled ${count(relabelled, 'panel')}` : 'Kept the lesson', () =>
    library.adoptProposal(kept),
  );
}

export const forgetLesson = (): Promise<unknown> => sweep('Forgot the lesson', () => library.forgetLesson());

export async function chooseLesson(): Promise<void> {
  for (const file of await pick({ accept: TAUGHT_EXTENSION })) await propose(file);
}

export function exportLesson(): void {
  const name = `lesson-${new Date().toISOString().slice(0, 10)}${TAUGHT_EXTENSION}`;
  library.lessonFile().then((file) => file && download(file, name), report('The lesson was not exported'));
}
