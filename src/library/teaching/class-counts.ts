/** How many panels of each class the user has labelled and taught. */
import { nameOf, type ClassLabel } from '../../record/class-label.ts';
import type { Entry } from '../search/search.ts';

export interface ClassCensus {
  label: ClassLabel;
  /** Panels that have the class from the user. */
  own: number;
  /** Panels that have it from the lesson. */
  taught: number;
  /** The lesson's examples of it. */
  examples: number;
}

export function censusOf(entries: Entry[], examples: ClassLabel[]): ClassCensus[] {
  const classes = new Map<ClassLabel, ClassCensus>();
  const add = (label: ClassLabel, kind: 'own' | 'taught' | 'examples') => {
    const census = classes.get(label) ?? { label, own: 0, taught: 0, examples: 0 };
    census[kind]++;
    classes.set(label, census);
  };
  for (const { label, source } of entries.flatMap(({ panels }) => panels)) {
    if (label && source !== 'classifier') add(label, source === 'user' ? 'own' : 'taught');
  }
  for (const label of examples) add(label, 'examples');
  return [...classes.values()].sort((a, b) => nameOf(a.label).localeCompare(nameOf(b.label)));
}
