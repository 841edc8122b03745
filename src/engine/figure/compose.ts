/** From a figure's state to the figure in the record. */
import type { Box } from '../../core/geometry.ts';
import { rounded } from '../../record/coordinates.ts';
import type { Caption, Figure, FoundFigure, Problem } from '../../record/schema.ts';
import { figureTitle } from '../../record/titles.ts';
import { isUsersOwn } from '../../record/users-own.ts';
import { DAMAGED_PICTURE } from '../../sources/crop.ts';
import type { TaughtClasses } from '../../stages/classes/taught-classes.ts';
import { FIGURE_STAGES } from '../../stages/list.ts';
import { captionsOfPanels } from '../../stages/panels/captions/joint-labels.ts';
import { figureType } from '../../stages/type/figure-type.ts';
import { failureOf } from '../runner.ts';
import { correctedLines } from './corrected-lines.ts';
import { correctedPanels } from './corrected-panels.ts';
import { computedOf, CROP, figureFieldsOf, type FigureState } from './state.ts';

/** As the stages see it: unrounded, and without what a lesson says. */
export function exactFigureOf(state: FigureState): Omit<Figure, 'type'> {
  const computed = computedOf(state);
  const { caption: typed, ...set } = figureFieldsOf(state);
  const found = { ...state.found, ...captionTakenOver(state), box: computed.box ?? state.found.box, ...set };
  const caption = typed === undefined ? found.caption : typedCaption(typed, found);
  const panels = correctedPanels(state, computed, found.box);
  const captions = captionsOfPanels(
    caption?.text ?? null,
    panels.map(({ label }) => label),
  );
  const edited = state.corrections.flatMap(({ of, set = {}, adds, removes }) =>
    of === 'figure' ? Object.keys(set) : (adds ?? removes) ? of : [],
  );
  return {
    id: state.id,
    ...found,
    caption,
    panels: panels.map((panel, index) => ({ ...panel, caption: captions[index] })),
    text: correctedLines(state, computed, found.box),
    ...(edited.length > 0 && { edited: [...new Set(edited)] }),
  };
}

/** Numbering a figure that has no caption gives it the free caption of that number, which the correction has seen. */
function captionTakenOver({ found, corrections }: FigureState): Partial<FoundFigure> | undefined {
  return found.caption ? undefined : corrections.findLast(({ of, seen }) => of === 'figure' && seen)?.seen;
}

function typedCaption(text: string, { caption, page, box: [left, , right, bottom] }: FoundFigure): Caption | null {
  return text ? { ...(caption ?? { label: '', page, box: [left, bottom, right, bottom] as Box }), text } : null;
}

export function figureOf(state: FigureState, taught: TaughtClasses = {}): Figure {
  const { panels: untaught, text: lines, ...figure } = rounded(exactFigureOf(state));
  const panels = untaught.map((panel) =>
    panel.modality && panel.id in taught && !isUsersOwn(panel)
      ? { ...panel, modality: { ...taught[panel.id], untaught: panel.modality } }
      : panel,
  );
  const text = lines.map((line) => ({ ...line, confidence: Math.round(line.confidence * 1000) / 1000 }));
  return { ...figure, type: figureType(panels, computedOf(state).typeVerdict), panels, text };
}

/** The document's own problems, and then those of its figures. Figures on one page may share one. */
export function withProblemsOf(problems: Problem[], states: FigureState[]): Problem[] {
  const ofFigures = new Map(states.flatMap(problemsOf).map((it) => [`${it.page} ${it.message}`, it]));
  return [...problems, ...ofFigures.values()];
}

function problemsOf(state: FigureState): Problem[] {
  const { found, results } = state;
  const title = figureTitle({ ...found, ...figureFieldsOf(state) });
  const note = (message: string): Problem => ({ page: found.page, message });
  const failed = (message: string): Problem => ({ ...note(`${title}: ${message}`), failed: true });
  const warning = (message: string): Problem => ({
    ...note(message),
    ...(message === DAMAGED_PICTURE && { failed: true }),
  });
  const crop = results[CROP];
  return [
    ...(crop?.failure ? [failed(`Cropping failed. ${crop.failure}`)] : (crop?.fields.problems ?? []).map(warning)),
    ...FIGURE_STAGES.flatMap((stage) => {
      const { failure, fields } = results[stage.name] ?? {};
      if (failure) return failed(failureOf(stage, failure));
      return (fields?.problems ?? []).map((message) => note(`${title}: ${message}`));
    }),
  ];
}
