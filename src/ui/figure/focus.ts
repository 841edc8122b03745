/** What the picture and the lists beside it share. */
import { createStore } from '../state/store.ts';

/** The id of a panel or a line of the open figure. */
export type Part = string;

/** Under the pointer or the keyboard's focus, in the picture or in a list. */
export const pointed = createStore<Part | null>(null);
/** Stays on from one figure to the next. */
export const correcting = createStore(false);

export const pointing = (part: Part) => ({
  onPointerEnter: () => pointed.set(part),
  onPointerLeave: () => pointed.set(null),
  onFocus: () => pointed.set(part),
  onBlur: () => pointed.set(null),
});

export interface Choosing {
  chosen: Part | null;
  choose: (part: Part | null) => void;
}

/** A ref for the chosen row of a list. */
export const bringIntoView = (element: Element | null): void => {
  // In one column, the picture being worked on would scroll away.
  if (matchMedia('(min-width: 900px)').matches) element?.scrollIntoView({ block: 'nearest' });
};
