import type { Figure } from './schema.ts';

/** "Figure 2", but "Scheme 1". */
export function figureTitle({ number, partOf }: Pick<Figure, 'number' | 'partOf'>): string {
  if (number === null) return partOf ? `${figureTitle({ number: partOf })} continued` : 'Unnumbered figure';
  return /^\p{L}{4,}\s/u.test(number) ? number : `Figure ${number}`;
}

/** The number in what a user has typed: "2" in "Fig. 2". */
export const numberIn = (typed: string): string | null =>
  typed.replace(/^\s*fig(ure|\b|(?=\d))\.?/i, '').trim() || null;
