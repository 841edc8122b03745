/** Storing corrections, undoing them, and storing what was recomputed after them. */
import { plainFigure } from '../core/blanks';
import type { Box } from '../core/geometry';
import { applyCorrection, CHANGED_ELSEWHERE, type Correction } from './corrections';
import { CLASSIFIER } from './features';
import { nearestOrphan, orphansOf } from './orphans';
import type { Recomputed } from './recompute';
import { newStoredFigure } from './results';
import type { Shelf } from './shelf';
import { drop, put } from './storage';
import type { FigureRef, StoredFigure } from './stored';
import { withSubCaptions } from './sub-captions';

export const DOCUMENT_REMOVED = 'The document has been removed.';

/** A figure before and after a change. Null where it does not exist. */
export interface Step extends FigureRef {
  before: StoredFigure | null;
  after: StoredFigure | null;
}

export function correctFigure(shelf: Shelf, ref: FigureRef, ...corrections: Correction[]): Promise<Step> {
  return replace(shelf, ref, async (current) => {
    if (!current || current.deleted) throw new Error(CHANGED_ELSEWHERE);
    const corrected = corrections.reduce(applyCorrection, current);
    const isNumbered = corrections.some(({ kind }) => kind === 'set-number');
    const next = isNumbered ? await withOrphanCaption(shelf, corrected) : corrected;
    return next.figure.caption?.text === current.figure.caption?.text ? next : afterNewCaption(shelf, next);
  });
}

async function withOrphanCaption(shelf: Shelf, stored: StoredFigure): Promise<StoredFigure> {
  if (!stored.figure.number || stored.figure.caption) return stored;
  const orphan = (await orphansOf(shelf, stored.documentId)).find(({ number }) => number === stored.figure.number);
  const figure = { ...stored.figure, ...orphan };
  return { ...stored, figure: { ...figure, panels: withSubCaptions(figure) } };
}

/** Two of Kim's classifiers take the type from the caption. */
async function afterNewCaption(shelf: Shelf, stored: StoredFigure): Promise<StoredFigure> {
  const classifier = (await shelf.storage.get('documents', stored.documentId))?.settings.typeClassifier;
  if (classifier !== 'kim' && classifier !== 'kim-svm') return stored;
  return { ...stored, stale: [...new Set([...stored.stale, 'classes' as const])] };
}

export async function drawFigure(shelf: Shelf, documentId: string, page: number, box: Box): Promise<Step> {
  const orphan = nearestOrphan(await orphansOf(shelf, documentId), page, box);
  const figure = { ...plainFigure(page, box), ...orphan };
  const below = (await shelf.figures(documentId)).find(
    (other) => other.figure.page === page && other.figure.box[1] > box[1],
  );
  const stored = newStoredFigure(documentId, figure, below ? below.order - 0.5 : Number.MAX_SAFE_INTEGER);
  return replace(shelf, stored, () => applyCorrection(stored, { kind: 'move-figure', to: box }));
}

/** Returns the step that takes this undoing back. Refuses to overwrite a correction made since in another tab. */
export function undoStep(shelf: Shelf, step: Step): Promise<Step> {
  return replace(shelf, step, async (current) => {
    if (current?.revision !== step.after?.revision) throw new Error(CHANGED_ELSEWHERE);
    const assetsId = step.before?.assetsId;
    // Analysing the document again may have taken the earlier crop away.
    const uncropped = assetsId && !(await shelf.storage.get('assets', step.documentId, assetsId));
    return step.before && uncropped ? { ...step.before, assetsId: null, stale: ['artwork'] } : step.before;
  });
}

/** Stores nothing when the figure has been corrected again since `basis` was read. */
export function storeRecomputed(
  shelf: Shelf,
  basis: StoredFigure,
  { assets, figure, features }: Recomputed,
): Promise<void> {
  const { documentId } = basis;
  return shelf.update(documentId, async () => {
    const current = await shelf.storage.get('figures', documentId, basis.id);
    if (current?.revision !== basis.revision) return [];
    const isClassified = assets ?? basis.stale.includes('classes');
    const settled = { ...current, figure, stale: [], ...(isClassified && { features, classifier: CLASSIFIER }) };
    if (!assets) return [put('figures', settled)];
    const id = crypto.randomUUID();
    return [put('figures', { ...settled, assetsId: id }), put('assets', { ...assets, documentId, id })];
  });
}

async function replace(
  shelf: Shelf,
  { documentId, id }: FigureRef,
  next: (current: StoredFigure | null) => StoredFigure | null | Promise<StoredFigure | null>,
): Promise<Step> {
  const step: Step = { documentId, id, before: null, after: null };
  await shelf.update(documentId, async () => {
    if (!(await shelf.storage.get('documents', documentId))) throw new Error(DOCUMENT_REMOVED);
    step.before = (await shelf.storage.get('figures', documentId, id)) ?? null;
    step.after = await next(step.before);
    return [step.after ? put('figures', step.after) : drop('figures', id)];
  });
  return step;
}
