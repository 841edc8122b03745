/** Storing corrections and taking them back. Each is an entry of its own, so none disturbs another. */
import type { Box } from '../../core/geometry.ts';
import { listSetBy } from '../../engine/figure/corrected-contents.ts';
import { covers, type Placed } from '../../engine/figure/parts.ts';
import { newState } from '../../engine/figure/state.ts';
import { uncaptioned } from '../../record/blanks.ts';
import { figureEdit, type Correction, type Edit, type FigureFields } from '../../record/corrections.ts';
import type { Figure } from '../../record/schema.ts';
import { figureTitle } from '../../record/titles.ts';
import { put } from '../storage/database.ts';
import { newRow } from '../storage/results.ts';
import type { FigureRef, StoredFigure } from '../storage/rows.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import { captionNumbered, freeCaptions, nearestCaption } from './free-captions.ts';

export const GONE = 'It is no longer in the library.';

/** A figure, or without `id` the head of a document. */
export type Target = Pick<FigureRef, 'documentId'> & { id?: string };

export interface Step extends Target {
  corrections: Correction[];
  /** Whether they stand, or have been taken back. */
  isMade: boolean;
  /** Of the figure or the document. */
  title: string;
}

const withIds = (edits: Edit[]): Correction[] => edits.map((edit) => ({ ...edit, id: crypto.randomUUID() }));

/** `plan` is given the figure as it stands when the corrections are stored. */
export function correctFigure(store: SharedStore, ref: FigureRef, plan: (figure: Figure) => Edit[]): Promise<Step> {
  return rewrite(store, ref, true, async (row) => {
    if (!row || row.deleted) throw new Error(GONE);
    return withIds(await Promise.all(plan(row.figure).map((edit) => completed(store, row, edit))));
  });
}

export const correctHead = (store: SharedStore, documentId: string, edits: Edit[]): Promise<Step> =>
  rewrite(store, { documentId }, true, () => withIds(edits));

/** Gives the step that takes this undoing back. */
export const undoStep = (store: SharedStore, step: Step): Promise<Step> =>
  rewrite(store, step, !step.isMade, () => step.corrections);

export async function drawFigure(store: SharedStore, documentId: string, page: number, box: Box): Promise<Step> {
  const found = { ...uncaptioned(page, box), ...nearestCaption(await freeCaptions(store, documentId), page, box) };
  let id = '';
  await store.update(documentId, async () => {
    if (!(await store.storage.get('documents', documentId))) throw new Error(GONE);
    const taken = new Set((await store.storage.rowsOf('figures', documentId)).map((row) => row.id));
    const below = (await store.figures(documentId)).find(
      ({ figure }) => figure.page === page && figure.box[1] > box[1],
    );
    const row = newRow(documentId, newState(found, taken), below ? below.order - 0.5 : Number.MAX_SAFE_INTEGER);
    id = row.id;
    return [put('figures', { ...row, isDrawn: true })];
  });
  return rewrite(store, { documentId, id }, true, () => withIds([figureEdit({ box })]));
}

/** Adds what only the library knows: a new part's id, what lies under or in it, and a caption that goes with a number. */
async function completed(store: SharedStore, { documentId, figure }: StoredFigure, edit: Edit): Promise<Edit> {
  if (edit.of === 'figure') {
    const { number } = (edit.set ?? {}) as FigureFields;
    const free = number && !figure.caption && captionNumbered(await freeCaptions(store, documentId), number);
    return free ? { ...edit, seen: { caption: free.caption, mentions: free.mentions } } : edit;
  }
  const part = edit.part ?? `${figure.id}-${crypto.randomUUID().slice(0, 4)}u`;
  const place = { ...edit.seen, ...edit.set } as Placed;
  const others = (edit.of === 'text' ? figure.text : figure.panels).filter(({ id }) => id !== part);
  const spares = others.filter((other) => covers(place, other)).map(({ id }) => id);
  const list = listSetBy(edit);
  const shown = list && figure.panels.find(({ id }) => id === part)?.[list]?.map(({ box }) => ({ box }));
  return { ...edit, part, spares, ...(shown && { seen: { ...edit.seen, [list]: shown } }) };
}

async function rewrite(
  store: SharedStore,
  { documentId, id }: Target,
  isMade: boolean,
  choose: (row: StoredFigure | undefined) => Correction[] | Promise<Correction[]>,
): Promise<Step> {
  const step: Step = { documentId, id, isMade, corrections: [], title: '' };
  await store.update(documentId, async () => {
    const entry = await store.storage.get('documents', documentId);
    const row = id === undefined ? undefined : await store.storage.get('figures', documentId, id);
    if (!entry || (id !== undefined && !row)) throw new Error(GONE);
    step.corrections = await choose(row);
    step.title = row ? figureTitle(row.figure) : entry.name;
    const others = ((row ?? entry).corrections ?? []).filter((it) => step.corrections.every(({ id }) => id !== it.id));
    const corrections = isMade ? [...others, ...step.corrections] : others;
    return [row ? put('figures', { ...row, corrections }) : put('documents', { ...entry, corrections })];
  });
  return step;
}
