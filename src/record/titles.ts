import type { Figure, Panel } from './schema.ts';

/** "Figure 2", but "Scheme 1". */
export function figureTitle({ number, partOf }: Pick<Figure, 'number' | 'partOf'>): string {
  if (number === null) return partOf ? `${figureTitle({ number: partOf })} continued` : 'Unnumbered figure';
  return /^\p{L}{4,}\s/u.test(number) ? number : `Figure ${number}`;
}

/** The number in what a user has typed: "2" in "Fig. 2". */
export const numberIn = (typed: string): string | null =>
  typed.replace(/^\s*fig(ure|\b|(?=\d))\.?/i, '').trim() || null;

/** "Figure 2b", or "Figure 2 (part)" for a panel without a letter. Without a panel, the whole figure. */
export function partTitle(figure: Figure, panel?: Panel): string {
  if (!panel) return figureTitle(figure);
  if (panel.label === null) return `${figureTitle(figure)} (part)`;
  return (
    figureTitle(figure) +
    (/\d$/.test(figureTitle(figure)) && /^\p{L}/u.test(panel.label) ? panel.label : `, panel ${panel.label}`)
  );
}
