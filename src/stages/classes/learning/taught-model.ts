/** What teaching fits, and what it makes of a panel. */
import type { ClassLabel } from '../../../record/class-label.ts';
import { least } from '../../../core/collections.ts';
import { InputError } from '../../../core/errors.ts';
import type { ClassCode } from '../../../record/taxonomy.ts';
import { classProbabilities, type SvmNode } from './svm.ts';
import { directionFrom, dot } from './vectors.ts';

/** This far from even odds, a panel is not worth a question. */
const SURE = 0.45;

/** A class is only given to a panel whose features lie within this cone about its examples. */
export interface Reach {
  label: ClassLabel;
  centre: number[];
  leastCosine: number;
}

export interface TaughtModel {
  classes: Reach[];
  /** The SVMs take each panel's direction from here. */
  origin: number[];
  /** A leaf that is no taught class stands for all else under its parent. */
  nodes: SvmNode[];
}

export interface TaughtClass {
  label: ClassLabel;
  confidence: number;
}

/** Null when the classifier's `verdict` stands. */
export function taughtClass(
  { classes, origin, nodes }: TaughtModel,
  features: Float32Array,
  verdict: ClassCode,
): TaughtClass | null {
  if (features.length !== origin.length) throw new InputError("The lesson does not fit this classifier's features.");
  const near = classes.filter(
    ({ label, centre, leastCosine }) => label !== verdict && dot(centre, features) >= leastCosine,
  );
  if (!near.length) return null;
  const probabilities = classProbabilities(nodes, directionFrom(origin, features));
  const found = near.map(({ label }) => ({ label, confidence: probabilities.get(label) ?? 0 }));
  return found.find(({ confidence }) => confidence > 0.5) ?? null;
}

/** The `count` panels that the model is least sure of, each with the class in question. An answer teaches it most there. */
export function mostDoubtful<Panel extends { features: Float32Array; verdict: ClassCode | null }>(
  { classes, origin, nodes }: TaughtModel,
  panels: Panel[],
  count: number,
): { panel: Panel; label: ClassLabel }[] {
  const questions = panels.flatMap((panel) => {
    const probabilities = classProbabilities(nodes, directionFrom(origin, panel.features));
    const open = classes.filter(({ label }) => label !== panel.verdict);
    const asked = open.map(({ label }) => ({
      panel,
      label,
      sureness: Math.abs((probabilities.get(label) ?? 0) - 0.5),
    }));
    return least(asked, ({ sureness }) => sureness) ?? [];
  });
  const doubtful = questions.filter(({ sureness }) => sureness < SURE);
  return doubtful.sort((a, b) => a.sureness - b.sureness).slice(0, count);
}
