import { lettersOf } from '../../../record/panel-letters.ts';
import { panelCaptions } from './split-caption.ts';

/** Each panel's part of the caption. A panel that a user has merged from several gets the parts of all. */
export function captionsOfPanels(caption: string | null, labels: (string | null)[]): (string | null)[] {
  const letters = labels.map(lettersOf);
  const parts = panelCaptions(caption, letters.flat());
  return letters.map(({ length }) => [...new Set(parts.splice(0, length))].filter(Boolean).join(' ') || null);
}
