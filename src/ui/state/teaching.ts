/** Teaching: a lesson is fitted or read from a file, previewed, and only then adopted. */
import { proxy } from 'comlink';
import { count } from '../../core/count.ts';
import type { Relabelling } from '../../library/teaching/propose-lesson.ts';
import { correctionsSettled, changeMany } from './correcting.ts';
import { download } from './exporting.ts';
import { getEngine } from './engine-client.ts';
import { featuresRenewed } from './renewing.ts';
import { library } from './library-client.ts';
import { notify, report } from './notices.ts';
import { pick } from './pick.ts';
import { go } from './route.ts';
import { createStore } from './store.ts';

export const TAUGHT_EXTENSION = '.figlens-taught';

/** While it is 'ready', the library holds a lesson that waits to be adopted. */
export const proposal = createStore<'fitting' | 'ready' | null>(null);
/** The paths of the proposed panels that the user has unticked. */
export const refused = createStore<ReadonlySet<string>>(new Set());

const classify = proxy(async (picture: Blob) => (await getEngine()).featuresOf(picture));

export async function propose(file?: File): Promise<void> {
  go({ view: 'teach' });
  const earlier = proposal.get();
  if (earlier === 'fitting') return report('Figlens is still learning')('Try again when it has finished.');
  proposal.set('fitting');
  try {
    await correctionsSettled();
    await featuresRenewed();
    await library.proposeLesson(classify, file);
    refused.set(new Set());
    proposal.set('ready');
  } catch (error) {
    proposal.set(earlier);
    report(file ? `${file.name} was not imported` : 'Figlens could not learn')(error);
  }
}

/** The refused panels keep their classes, as the user's own. */
export async function adopt(refusedChanges: Relabelling[]): Promise<void> {
  const kept = refusedChanges.map((change) => ({ ...change, label: change.from }));
  proposal.set(null);
  document.querySelector('main')?.focus();
  await changeMany(
    () => library.adoptProposal(kept),
    ({ relabelled }) => (relabelled ? `Relabelled ${count(relabelled, 'panel')}` : 'Kept the lesson'),
  );
}

export const forgetLesson = (): Promise<unknown> =>
  changeMany(
    () => library.forgetLesson(),
    () => 'Forgot the lesson',
  );

export async function chooseLesson(): Promise<void> {
  for (const file of await pick({ accept: TAUGHT_EXTENSION })) await propose(file);
}

export async function exportLesson(): Promise<void> {
  const [file, unlearned] = await Promise.all([library.lessonFile(), library.unlearnedLabels()]);
  if (file) download(file, `lesson-${new Date().toISOString().slice(0, 10)}${TAUGHT_EXTENSION}`);
  if (!unlearned) return;
  notify({
    title: `The file lacks ${count(unlearned, 'label')} of yours`,
    detail: 'It holds only what Figlens has learned.',
    action: { name: 'Learn again', run: () => void propose() },
  });
}
