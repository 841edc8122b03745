import type { Mention, Panel } from './schema.ts';

/** The sentences that cite a panel by its letter. A figure's only panel has all of the figure's. */
export function panelMentions(
  figure: { mentions: Mention[]; panels: unknown[] },
  { label }: Pick<Panel, 'label'>,
): Mention[] {
  if (figure.panels.length === 1) return figure.mentions;
  // "Fig. 2B" cites B′ and B1 as well.
  const letter = /^\p{L}(?!\p{L})/u.exec(label ?? '')?.[0].toLowerCase();
  return figure.mentions.filter(({ panels = [] }) => panels.some((cited) => cited.toLowerCase() === letter));
}
