import { lettersOf } from './panel-letters.ts';
import type { Mention, Panel } from './schema.ts';

/** The sentences that cite a panel by its letter. One that `isAlone` in its figure has all of the figure's. */
export function panelMentions(mentions: Mention[], { label }: Pick<Panel, 'label'>, isAlone = false): Mention[] {
  if (isAlone) return mentions;
  // "Fig. 2B" cites B′ and B1 as well.
  const letters = lettersOf(label).map((it) => /^\p{L}(?!\p{L})/u.exec(it ?? '')?.[0].toLowerCase());
  return mentions.filter(({ panels = [] }) => panels.some((cited) => letters.includes(cited.toLowerCase())));
}
