/** Puts what a user has taught over the classifier's verdicts, and takes it off again. */
import { figureType } from './figure-type.ts';
import { modalityOf } from './modality.ts';
import { partsOf } from '../../record/class-label.ts';
import type { Figure, Modality, Panel } from '../../record/schema.ts';
import type { Settings } from '../settings.ts';
import { CLASS_CODES } from '../../record/taxonomy.ts';
import { taughtClass, type TaughtClass, type TaughtModel } from './learning/taught-model.ts';

export const isUsersOwn = ({ edited }: Panel): boolean => edited?.includes('modality') ?? false;

/** Gives `figure` itself when nothing changes. Without a model, the classifier's own verdicts come back. */
export function relabel(
  figure: Figure,
  features: Float32Array[],
  model: TaughtModel | null,
  { typeClassifier = 'panels' }: Settings,
): Figure {
  const panels = figure.panels.map((panel, index) => {
    if (!panel.modality || isUsersOwn(panel)) return panel;
    const verdict = panel.modality.untaught ?? panel.modality;
    const taught = model && features[index] && taughtClass(model, features[index], verdict.code);
    const modality = taught ? overrule(verdict, taught) : verdict;
    return JSON.stringify(modality) === JSON.stringify(panel.modality) ? panel : { ...panel, modality };
  });
  if (panels.every((panel, index) => panel === figure.panels[index])) return figure;
  return { ...figure, panels, type: typeClassifier === 'panels' ? figureType(panels) : figure.type };
}

/** The classifier's candidates share what probability the taught class leaves. */
function overrule(untaught: Modality, { label, confidence }: TaughtClass): Modality {
  const { code, subclass } = partsOf(label);
  const candidates = new Map([untaught, ...untaught.alternatives].map((it) => [it.code, it.confidence]));
  const probabilities = CLASS_CODES.map(
    (other) => (1 - confidence) * (candidates.get(other) ?? 0) + (other === code ? confidence : 0),
  );
  return { ...modalityOf(probabilities), ...(subclass && { subclass }), untaught };
}
