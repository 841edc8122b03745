/** What a user has said. It is kept apart from what was computed, and no recomputation rewrites it. */
import type { Figure, Panel, TextLine } from './schema.ts';

export interface Correction {
  id: string;
  /** "figure", "source", or the name of a list in the record, such as "panels". */
  of: string;
  /** The id of an item of that list. */
  part?: string;
  /** The item as the user saw it. By this it is known again, or made again, when a stage finds something else. */
  seen?: Record<string, unknown>;
  /** The items that were seen to lie under it. Any others that are found there later give way to it. */
  spares?: string[];
  set?: Record<string, unknown>;
  /** The user has added the item, or taken it away. */
  adds?: true;
  removes?: true;
}

export type Edit = Omit<Correction, 'id'>;

export type FigureFields = Partial<Pick<Figure, 'number' | 'box' | 'rotation'>> & { caption?: string };

export const figureEdit = (set: FigureFields): Edit => ({ of: 'figure', set });

export function panelEdit({ id, box, label }: Pick<Panel, 'id' | 'box' | 'label'>, set?: Partial<Panel>): Edit {
  return { of: 'panels', part: id, seen: { box, label }, set };
}

export function lineEdit({ id, quad, text }: TextLine, set?: Partial<Pick<TextLine, 'quad' | 'text'>>): Edit {
  return { of: 'text', part: id, seen: { quad, text }, set };
}

export const removal = (edit: Edit): Edit => ({ ...edit, removes: true });

/** All that `corrections` set. The later outranks the earlier. */
export const fieldsSetBy = <Fields>(corrections: Edit[]): Partial<Fields> =>
  Object.assign({}, ...corrections.map(({ set }) => set)) as Partial<Fields>;

/** `part` with the user's fields, which its `edited` then names. */
export function withFields<Part extends object>(part: Part, set: object): Part {
  const edited = Object.keys(set);
  return edited.length ? { ...part, ...set, edited } : part;
}
