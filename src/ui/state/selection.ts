/** The figures and panels that the user has ticked. They stay ticked from one search to the next. */
import type { Hit } from '../../library/search/search.ts';
import { createStore } from './store.ts';

export const selection = createStore<ReadonlyMap<string, Hit>>(new Map());

/** A ranking of similar panels can show one figure several times. */
export const keyOf = ({ id, panels, similarity }: Hit): string =>
  similarity === undefined ? id : `${id}/${String(panels)}`;

export function setSelected(hits: Hit[], selected: boolean): void {
  const next = new Map(selection.get());
  for (const hit of hits) {
    if (selected) next.set(keyOf(hit), hit);
    else next.delete(keyOf(hit));
  }
  selection.set(next);
}

export function deselectDocuments(ids: string[]): void {
  setSelected(
    [...selection.get().values()].filter(({ documentId }) => ids.includes(documentId)),
    false,
  );
}
