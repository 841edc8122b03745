import type { Modality } from '../../record/schema.ts';
import { CLASS_CODES, CLASS_NAMES, pathOf, type ClassCode, type NodeCode } from '../../record/taxonomy.ts';

/** A node of the hierarchy is sure when the classes under it hold this much of the probability. */
const SURE = 0.7;

/** The verdict for one panel, from its probabilities in the order of `CLASS_CODES`. */
export function modalityOf(probabilities: ArrayLike<number>): Modality {
  const ranked = CLASS_CODES.map((code, i) => ({ code, confidence: probabilities[i] })).sort(
    (a, b) => b.confidence - a.confidence,
  );
  const shareUnder = (node: NodeCode) =>
    ranked.reduce((sum, { code, confidence }) => (code.startsWith(node) ? sum + confidence : sum), 0);
  const { code, confidence } = ranked[0];
  const path = pathOf(code);
  return {
    code,
    name: CLASS_NAMES[code],
    confidence,
    path,
    sure: path.filter((node) => shareUnder(node) >= SURE).at(-1) ?? null,
    alternatives: ranked.slice(1, 3),
  };
}

/** A class that a user has set. */
export function certainModality(code: ClassCode): Modality {
  return { ...modalityOf(CLASS_CODES.map((other) => Number(other === code))), alternatives: [] };
}
