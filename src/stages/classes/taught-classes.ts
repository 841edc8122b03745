/** What a user has taught, over the classifier's verdicts. */
import { partsOf, type ClassLabel } from '../../record/class-label.ts';
import type { Modality } from '../../record/schema.ts';
import type { PanelOutputs } from '../stage.ts';
import { CLASS_CODES } from '../../record/taxonomy.ts';
import { taughtClass, type TaughtClass, type TaughtModel } from './learning/taught-model.ts';
import { certainModality, modalityOf } from './modality.ts';

/** A class that the user has set. */
export function usersModality(label: ClassLabel): Modality {
  const { code, subclass } = partsOf(label);
  return { ...certainModality(code), ...(subclass && { subclass }) };
}

/** By the ids of the panels whose class the lesson changes. */
export type TaughtClasses = Record<string, Modality>;

/** `verdicts` are what the classifier gave, by the panels' ids. */
export function taughtClasses(verdicts: Record<string, PanelOutputs>, model: TaughtModel): TaughtClasses {
  const classes: TaughtClasses = {};
  for (const [id, { modality, features }] of Object.entries(verdicts)) {
    const taught = modality && features && taughtClass(model, features, modality.code);
    if (taught) classes[id] = overrule(modality, taught);
  }
  return classes;
}

/** The classifier's candidates share what probability the taught class leaves. */
function overrule(verdict: Modality, { label, confidence }: TaughtClass): Modality {
  const { code, subclass } = partsOf(label);
  const candidates = new Map([verdict, ...verdict.alternatives].map((it) => [it.code, it.confidence]));
  const probabilities = CLASS_CODES.map(
    (other) => (1 - confidence) * (candidates.get(other) ?? 0) + (other === code ? confidence : 0),
  );
  return { ...modalityOf(probabilities), ...(subclass && { subclass }) };
}
