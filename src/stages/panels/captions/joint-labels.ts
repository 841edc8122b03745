import { lettersOf } from '../../../record/panel-letters.ts';
import { panelCaptions } from './split-caption.ts';

/** A figure's caption is asked for again before each of its stages. */
let latest = { key: '', parts: [] as (string | null)[] };

/** Each panel's part of the caption. A panel that a user has merged from several gets the parts of all. */
export function captionsOfPanels(caption: string | null, labels: (string | null)[]): (string | null)[] {
  const letters = labels.map(lettersOf);
  const key = JSON.stringify([caption, letters.flat()]);
  if (latest.key !== key) latest = { key, parts: panelCaptions(caption, letters.flat()) };
  const parts = [...latest.parts];
  return letters.map(({ length }) => [...new Set(parts.splice(0, length))].filter(Boolean).join(' ') || null);
}
