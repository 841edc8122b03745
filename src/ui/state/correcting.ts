/** Making corrections, with undo and redo. */
import type { Box } from '../../core/geometry.ts';
import type { BulkChange } from '../../library/corrections/bulk-changes.ts';
import type { Step } from '../../library/corrections/steps.ts';
import type { TableRef } from '../../library/search/papers.ts';
import type { FigureRef } from '../../library/storage/rows.ts';
import { tableEdit } from '../../record/corrected-head.ts';
import type { Edit } from '../../record/corrections.ts';
import type { Figure } from '../../record/schema.ts';
import type { Cells } from '../../record/table-cells.ts';
import type { Table } from '../../record/table.ts';
import { warnOnLeaving } from './leaving.ts';
import { findDocument, library } from './library-client.ts';
import { notify, report, whileBusy } from './notices.ts';
import { recompute, resumeRecomputing } from './recomputing.ts';
import { figurePath, go, resultsOf, route } from './route.ts';
import { createStore } from './store.ts';

const STEPS_KEPT = 200;

/** A change to one figure or document, or to many with the words that describe it. */
type Deed = Step | (BulkChange & { title: string });

export const steps = createStore<Record<'undo' | 'redo', Deed[]>>({ undo: [], redo: [] });

let latest: Promise<unknown> = Promise.resolve();

/** Several edits are undone as one. */
export const correct = ({ documentId, id }: FigureRef, ...edits: Edit[]) =>
  make(() => library.correct({ documentId, id }, ...edits));

export const correctHead = (documentId: string, ...edits: Edit[]) =>
  make(() => library.correctHead(documentId, ...edits));

/** `plan` is given the figure as the corrections before it have left it, which the screen may not show yet. */
export const correctLatest = ({ documentId, id }: FigureRef, plan: (figure: Figure) => Edit[]) =>
  make(async () => {
    const figure = (await library.figure({ documentId, id }))?.stored.figure;
    return library.correct({ documentId, id }, ...(figure ? plan(figure) : []));
  });

/** Likewise for a table. */
export const correctTable = ({ documentId, id }: TableRef, change: (table: Table) => Partial<Cells>): void =>
  void make(async () => {
    const table = (await library.document(documentId))?.head?.tables?.find((table) => table.id === id);
    if (!table) throw new Error('The table is no longer in the library.');
    return library.correctHead(documentId, tableEdit(table, change(table)));
  });

export const turnFigure = ({ documentId, id }: FigureRef) => make(() => library.turn({ documentId, id }));

export const drawFigure = (documentId: string, page: number, box: Box) =>
  make(() => library.drawFigure(documentId, page, box));

export async function deleteFigure(ref: FigureRef): Promise<void> {
  const step = await correct(ref, { of: 'figure', removes: true });
  if (!step) return;
  const at = route.get();
  if (at.figure) go(at.page ? { doc: ref.documentId, page: at.page } : resultsOf(at), 'replace');
  offerUndo(`Deleted ${step.title}`, step);
}

/** Says what was done, and offers to undo it, if there is a way to `describe` it. */
export async function changeMany(
  change: () => Promise<BulkChange>,
  describe?: (done: BulkChange) => string,
): Promise<void> {
  const made = await make(async () => {
    const done = await whileBusy('Relabelling…', change());
    return { ...done, title: describe?.(done) ?? 'a class' };
  });
  if (made && describe) offerUndo(made.title, made);
}

function offerUndo(title: string, deed: Deed): void {
  notify({ title, action: { name: 'Undo', run: () => void travel('undo', deed) } });
}

const takeBack = async (deed: Deed): Promise<Deed> =>
  'corrections' in deed ? library.undo(deed) : { ...(await library.undoBulkChange(deed.id)), title: deed.title };

/** Takes back the latest deed, or the one that is `wanted` if it still stands. */
export function travel(direction: 'undo' | 'redo', wanted?: Deed): Promise<Deed | undefined> {
  const opposite = direction === 'undo' ? 'redo' : 'undo';
  return inTurn(`Could not ${direction}`, async () => {
    const step = steps.get()[direction].findLast((deed) => deed === (wanted ?? deed));
    steps.set({ ...steps.get(), [direction]: steps.get()[direction].filter((deed) => deed !== step) });
    const inverse = step && (await takeBack(step));
    if (inverse) steps.set({ ...steps.get(), [opposite]: [...steps.get()[opposite], inverse] });
    if (inverse) await pointOut(inverse, direction === 'undo' ? 'Undid' : 'Redid');
    return inverse;
  });
}

/** An undo may reach a figure that is not on screen, and must not do so unnoticed. */
async function pointOut(step: Deed, verb: string): Promise<void> {
  if (!('corrections' in step)) return notify({ title: `${verb}: ${step.title}` });
  const { documentId, id } = step;
  const title = `${verb} a change to ${step.title}`;
  if (id === undefined) return notify({ title });
  const figure = figurePath({ documentId, id });
  if (route.get().figure === figure) return;
  const show = { name: 'Show', run: () => go({ doc: documentId, figure }) };
  const action = (await library.figure({ documentId, id })) ? show : undefined;
  notify({ title, detail: findDocument(documentId)?.name, action });
}

export const correctionsStored = (): Promise<unknown> => latest;

/** Resolves when every correction made so far is stored and followed through. */
export async function correctionsSettled(documentId?: string): Promise<void> {
  await latest;
  await resumeRecomputing(documentId);
}

function make<Made extends Deed>(change: () => Promise<Made>): Promise<Made | undefined> {
  return inTurn('The correction was not made', async () => {
    const step = await change();
    steps.set({ undo: [...steps.get().undo.slice(1 - STEPS_KEPT), step], redo: [] });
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
      if (step) followThrough(step);
      return step;
    },
    (error: unknown) => void report(failure)(error),
  );
  latest = turn.finally(release);
  return turn;
}

function followThrough(deed: Deed): void {
  if (!('corrections' in deed)) void resumeRecomputing();
  else if (deed.id !== undefined) void recompute([{ documentId: deed.documentId, id: deed.id }]);
}
