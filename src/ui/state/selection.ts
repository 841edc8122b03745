/** The figures and panels that the user has ticked. They stay ticked from one search to the next. */
import type { Hit } from '../../library/search/search.ts';
import { figurePath } from './route.ts';
import { createStore } from './store.ts';

export const selection = createStore<ReadonlyMap<string, Hit>>(new Map());

/** A ranking of similar panels can show one figure several times. */
export const keyOf = (hit: Hit): string =>
  figurePath(hit) + (hit.similarity === undefined ? '' : `/${String(hit.panels)}`);

export function setSelected(hits: Hit[], selected: boolean): void {
  const next = new Map(selection.get());
  for (const hit of hits) {
    if (selected) next.set(keyOf(hit), hit);
    else next.delete(keyOf(hit));
  }
  selection.set(next);
}

/** A ticked figure stands for the panels that were last outlined on its card. */
export function followResults(hits: Hit[]): void {
  const ticked = hits.filter((hit) => selection.get().has(keyOf(hit)));
  if (ticked.length) setSelected(ticked, true);
}

export function deselectDocuments(ids: string[]): void {
  setSelected(
    [...selection.get().values()].filter(({ documentId }) => ids.includes(documentId)),
    false,
  );
}
