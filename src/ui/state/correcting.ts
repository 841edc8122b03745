/** Making corrections, with undo and redo, and recomputing what they leave stale. */
import { count } from '../../core/count.ts';
import { downloaded } from '../../core/errors.ts';
import type { Box } from '../../core/geometry.ts';
import { figureTitle } from '../../export/names.ts';
import type { Correction } from '../../library/corrections/corrections.ts';
import { withLock } from '../../library/storage/locks.ts';
import type { Step } from '../../library/corrections/revisions.ts';
import type { FigureRef } from '../../library/storage/rows.ts';
import type { Sweep } from '../../library/corrections/bulk-changes.ts';
import { getEngine } from './engine-client.ts';
import { warnOnLeaving } from './leaving.ts';
import { findDocument, library } from './library-client.ts';
import { notify, report, whileBusy } from './notices.ts';
import { figurePath, go, resultsOf, route } from './route.ts';
import { withSource } from './sources.ts';
import { coalesce, createStore } from './store.ts';

const STEPS_KEPT = 200;

/** A change to one figure, or to many with the words that describe it. */
type Deed = Step | (Sweep & { title: string });

export const steps = createStore<Record<'undo' | 'redo', Deed[]>>({ undo: [], redo: [] });
/** Whether stale figures are being worked on, rather than left after a failure. */
export const recomputing = createStore(false);

let latest: Promise<unknown> = Promise.resolve();
const touched = new Set<string>();

export const correct = ({ documentId, id }: FigureRef, correction: Correction) =>
  make(() => library.correct({ documentId, id }, correction));

export const drawFigure = (documentId: string, page: number, box: Box) =>
  make(() => library.drawFigure(documentId, page, box));

export async function deleteFigure(ref: FigureRef): Promise<void> {
  const step = await correct(ref, { kind: 'delete-figure' });
  if (!step?.before) return;
  const at = route.get();
  if (at.figure) go(at.page ? { doc: ref.documentId, page: at.page } : resultsOf(at), 'replace');
  offerUndo(`Deleted ${figureTitle(step.before.figure)}`, step);
}

export async function sweep(title: string, change: () => Promise<Sweep>): Promise<void> {
  const made = await make(async () => ({ ...(await whileBusy('Relabelling…', change())), title }));
  if (made) offerUndo(title, made);
}

function offerUndo(title: string, deed: Deed): void {
  // By the time of the click, the deed need not be the latest one.
  const run = () => void (steps.get().undo.at(-1) === deed ? travel('undo') : make(() => takeBack(deed)));
  notify({ title, detail: passedOverIn(deed), action: { name: 'Undo', run } });
}

const passedOverIn = (deed: Deed): string | undefined =>
  'passedOver' in deed && deed.passedOver
    ? `${count(deed.passedOver, 'figure')} had changed in the meantime, and stayed so.`
    : undefined;

const takeBack = async (deed: Deed): Promise<Deed> =>
  'title' in deed ? { ...(await library.undoSweep(deed.id)), title: deed.title } : library.undo(deed);

export function travel(direction: 'undo' | 'redo'): Promise<Deed | undefined> {
  const opposite = direction === 'undo' ? 'redo' : 'undo';
  return inTurn(`Could not ${direction}`, async () => {
    const step = steps.get()[direction].at(-1);
    steps.set({ ...steps.get(), [direction]: steps.get()[direction].slice(0, -1) });
    const inverse = step && (await takeBack(step));
    if (inverse) steps.set({ ...steps.get(), [opposite]: [...steps.get()[opposite], inverse] });
    if (inverse) pointOut(inverse, direction === 'undo' ? 'Undid' : 'Redid');
    return inverse;
  });
}

/** An undo may reach a figure that is not on screen, and must not do so unnoticed. */
function pointOut(step: Deed, verb: string): void {
  if ('title' in step) return notify({ title: `${verb}: ${step.title}`, detail: passedOverIn(step) });
  const figure = figurePath(step);
  const stored = step.after ?? step.before;
  if (!stored || route.get().figure === figure) return;
  notify({
    title: `${verb} a change to ${figureTitle(stored.figure)}`,
    detail: findDocument(step.documentId)?.name,
    action:
      step.after && !step.after.deleted ? { name: 'Show', run: () => go({ doc: step.documentId, figure }) } : undefined,
  });
}

export const correctionsStored = (): Promise<unknown> => latest;

/** Resolves when every correction made so far is stored and followed through. */
export async function correctionsSettled(documentId?: string): Promise<void> {
  await latest;
  await resumeRecomputing(documentId);
}

/** Finishes what a closed tab or a failure has left stale, in one document or in all. */
export async function resumeRecomputing(documentId?: string): Promise<void> {
  for (const stale of await library.staleFigures(documentId)) touched.add(stale.documentId);
  await recomputeTouched();
}

function make<Made extends Deed>(change: () => Promise<Made>): Promise<Made | undefined> {
  return inTurn('The correction was not made', async () => {
    const step = await change();
    steps.set({ undo: [...steps.get().undo.slice(1 - STEPS_KEPT), step], redo: [] });
    // Corrections cannot be made again from the files, so the browser is asked not to evict them.
    void navigator.storage.persist().catch(() => false);
    return step;
  });
}

function inTurn<Made extends Deed>(
  failure: string,
  change: () => Promise<Made | undefined>,
): Promise<Made | undefined> {
  const release = warnOnLeaving();
  const turn = latest.then(change).then(
    (step) => {
      if (step && 'after' in step && step.after?.stale.length) touched.add(step.documentId);
      void recomputeTouched();
      return step;
    },
    (error: unknown) => void report(failure)(error),
  );
  latest = turn.finally(release);
  return turn;
}

const recomputeTouched = coalesce(async () => {
  const retry = { name: 'Try again', run: () => void resumeRecomputing() };
  recomputing.set(touched.size > 0);
  for (const documentId of touched) {
    touched.delete(documentId);
    const failure = report(
      `${findDocument(documentId)?.name}: the correction is kept, but not followed through`,
      retry,
    );
    for (const ref of await library.staleFigures(documentId)) {
      await withLock(`figlens-recompute-${ref.id}`, () => recomputeFigure(ref)).catch(failure);
    }
  }
  recomputing.set(false);
});

async function recomputeFigure(ref: FigureRef): Promise<void> {
  const [{ recompute }, engine] = await Promise.all([
    downloaded(import('../../library/corrections/recompute.ts')),
    getEngine(),
  ]);
  const [loaded, entry] = await Promise.all([library.figure(ref), library.document(ref.documentId)]);
  if (!loaded?.stored.stale.length || !entry) return;
  const { stored, assets } = loaded;
  const result = await withSource(entry.id, (source) =>
    recompute(stored, assets, { engine, source, settings: entry.settings }),
  );
  await library.storeRecomputed(stored, result);
}
