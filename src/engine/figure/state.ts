/** A figure as the engine and the library hold it: what was found, what was computed, and what the user said. */
import type { Box } from '../../core/geometry.ts';
import { fieldsSetBy, type Correction, type FigureFields } from '../../record/corrections.ts';
import { newFigureId } from '../../record/ids.ts';
import type { FoundFigure, Identified, Panel, Placement, TextLine } from '../../record/schema.ts';
import type { FigureOutputs } from '../../stages/stage.ts';
import type { Results } from '../runner.ts';

/** Cropping is no stage that could be skipped, but its result is kept, and goes stale, like one. */
export const CROP = 'crop';

/** In the record's coordinates, and not yet rounded. */
export interface Computed extends Omit<FigureOutputs, 'heatmap'> {
  /** The crop's, tight on the ink. */
  box?: Box;
  text?: Identified<TextLine>[];
  panels?: Identified<Panel>[];
}

export interface FigureState {
  id: string;
  found: FoundFigure;
  results: Results<Computed>;
  /** The earliest first. */
  corrections: Correction[];
}

export function newState(found: FoundFigure, takenIds: Set<string>): FigureState {
  return { id: newFigureId(found, takenIds), found, results: {}, corrections: [] };
}

export const figureFieldsOf = ({ corrections }: FigureState): FigureFields =>
  fieldsSetBy(corrections.filter(({ of }) => of === 'figure'));

/** Where the figure is to be cropped. */
export function placementOf(state: FigureState): Placement {
  const { page, box, rotation, excluded } = { ...state.found, ...figureFieldsOf(state) };
  return { page, box, rotation, ...(excluded && page === state.found.page && { excluded }) };
}

/** What all stages have given, with their fields of each panel together. */
export function computedOf({ results }: FigureState): Computed & Required<Pick<Computed, 'byPanel'>> {
  const all = Object.values(results).map((result) => result?.fields ?? {});
  const byPanel: Computed['byPanel'] = {};
  for (const [id, fields] of all.flatMap((it) => Object.entries(it.byPanel ?? {}))) {
    byPanel[id] = { ...byPanel[id], ...fields };
  }
  return Object.assign({}, ...all, { byPanel }) as ReturnType<typeof computedOf>;
}
