/** Storing corrections, undoing them, and storing what was recomputed after them. */
import { plainFigure } from '../../record/blanks.ts';
import type { Box } from '../../core/geometry.ts';
import { applyCorrection, CHANGED_ELSEWHERE, type Correction } from './corrections.ts';
import { CLASSIFIER } from '../teaching/features.ts';
import { nearestOrphan, orphansOf } from './free-captions.ts';
import type { Recomputed } from './recompute.ts';
import { newStoredFigure } from '../storage/results.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import { drop, put } from '../storage/database.ts';
import type { FigureRef, StoredFigure } from '../storage/rows.ts';
import { withSubCaptions } from './sub-captions.ts';

export const DOCUMENT_REMOVED = 'The document has been removed.';

/** A figure before and after a change. Null where it does not exist. */
export interface Step extends FigureRef {
  before: StoredFigure | null;
  after: StoredFigure | null;
}

export function correctFigure(store: SharedStore, ref: FigureRef, ...corrections: Correction[]): Promise<Step> {
  return replace(store, ref, async (current) => {
    if (!current || current.deleted) throw new Error(CHANGED_ELSEWHERE);
    const corrected = corrections.reduce(applyCorrection, current);
    const isNumbered = corrections.some(({ kind }) => kind === 'set-number');
    const next = isNumbered ? await withOrphanCaption(store, corrected) : corrected;
    return next.figure.caption?.text === current.figure.caption?.text ? next : afterNewCaption(store, next);
  });
}

async function withOrphanCaption(store: SharedStore, stored: StoredFigure): Promise<StoredFigure> {
  if (!stored.figure.number || stored.figure.caption) return stored;
  const orphan = (await orphansOf(store, stored.documentId)).find(({ number }) => number === stored.figure.number);
  const figure = { ...stored.figure, ...orphan };
  return { ...stored, figure: { ...figure, panels: withSubCaptions(figure) } };
}

/** Two of Kim's classifiers take the type from the caption. */
async function afterNewCaption(store: SharedStore, stored: StoredFigure): Promise<StoredFigure> {
  const classifier = (await store.storage.get('documents', stored.documentId))?.settings.typeClassifier;
  if (classifier !== 'kim' && classifier !== 'kim-svm') return stored;
  return { ...stored, stale: [...new Set([...stored.stale, 'classes' as const])] };
}

export async function drawFigure(store: SharedStore, documentId: string, page: number, box: Box): Promise<Step> {
  const orphan = nearestOrphan(await orphansOf(store, documentId), page, box);
  const figure = { ...plainFigure(page, box), ...orphan };
  const below = (await store.figures(documentId)).find(
    (other) => other.figure.page === page && other.figure.box[1] > box[1],
  );
  const stored = newStoredFigure(documentId, figure, below ? below.order - 0.5 : Number.MAX_SAFE_INTEGER);
  return replace(store, stored, () => applyCorrection(stored, { kind: 'move-figure', to: box }));
}

/** Returns the step that takes this undoing back. Refuses to overwrite a correction made since in another tab. */
export function undoStep(store: SharedStore, step: Step): Promise<Step> {
  return replace(store, step, async (current) => {
    if (current?.revision !== step.after?.revision) throw new Error(CHANGED_ELSEWHERE);
    const assetsId = step.before?.assetsId;
    // Analysing the document again may have taken the earlier crop away.
    const uncropped = assetsId && !(await store.storage.get('assets', step.documentId, assetsId));
    return step.before && uncropped ? { ...step.before, assetsId: null, stale: ['artwork'] } : step.before;
  });
}

/** Stores nothing when the figure has been corrected again since `basis` was read. */
export function storeRecomputed(
  store: SharedStore,
  basis: StoredFigure,
  { assets, figure, features }: Recomputed,
): Promise<void> {
  const { documentId } = basis;
  return store.update(documentId, async () => {
    const current = await store.storage.get('figures', documentId, basis.id);
    if (current?.revision !== basis.revision) return [];
    const isClassified = assets ?? basis.stale.includes('classes');
    const settled = { ...current, figure, stale: [], ...(isClassified && { features, classifier: CLASSIFIER }) };
    if (!assets) return [put('figures', settled)];
    const id = crypto.randomUUID();
    return [put('figures', { ...settled, assetsId: id }), put('assets', { ...assets, documentId, id })];
  });
}

async function replace(
  store: SharedStore,
  { documentId, id }: FigureRef,
  next: (current: StoredFigure | null) => StoredFigure | null | Promise<StoredFigure | null>,
): Promise<Step> {
  const step: Step = { documentId, id, before: null, after: null };
  await store.update(documentId, async () => {
    if (!(await store.storage.get('documents', documentId))) throw new Error(DOCUMENT_REMOVED);
    step.before = (await store.storage.get('figures', documentId, id)) ?? null;
    step.after = await next(step.before);
    return [step.after ? put('figures', step.after) : drop('figures', id)];
  });
  return step;
}
