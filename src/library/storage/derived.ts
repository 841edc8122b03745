/** Every figure passes through here on its way into storage, be it new, corrected, recomputed or restored. */
import { figureOf } from '../../engine/figure/compose.ts';
import { isStale } from '../../engine/figure/staleness.ts';
import { computedOf, type FigureState } from '../../engine/figure/state.ts';
import { taughtClasses, type TaughtClasses } from '../../stages/classes/taught-classes.ts';
import type { Settings } from '../../stages/settings.ts';
import type { KeptFigure, StoredFigure, StoredModel } from './rows.ts';

export type Fitted = Pick<StoredModel, 'classifier' | 'model'>;

/** The digest of the classifier that gave a figure's features. */
export const classifierOf = ({ results }: FigureState): string | undefined => results.classes?.made?.models.classifier;

export const stateOf = ({ id, found, results, corrections }: FigureState): FigureState => ({
  ...{ id, found, results, corrections },
});

/** Undefined when the lesson cannot judge this figure's features. */
export function taughtBy({ classifier, model }: Fitted, state: FigureState): TaughtClasses | undefined {
  const { byPanel } = computedOf(state);
  const fits = Object.values(byPanel).every(({ features }) => !features || features.length === model.origin.length);
  return fits && classifierOf(state) === classifier ? taughtClasses(byPanel, model) : undefined;
}

export function withDerived(row: KeptFigure, settings: Settings, lesson: Fitted | undefined): StoredFigure {
  const taught = lesson ? (taughtBy(lesson, row) ?? row.taught) : {};
  const isRemoved = row.corrections.some(({ of, removes }) => of === 'figure' && removes);
  const deleted = isRemoved || (row.isDrawn === true && row.corrections.length === 0);
  return { ...row, taught, figure: figureOf(row, taught), deleted, stale: !deleted && isStale(row, settings) };
}
