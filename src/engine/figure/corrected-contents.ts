/** Tiles and charts are corrected a panel's list at a time, but belong to their places: they outlast a split, a merge and a new crop. */
import { least } from '../../core/collections.ts';
import { gapBetween, shareInside, type Box } from '../../core/geometry.ts';
import type { Correction, Edit } from '../../record/corrections.ts';
import type { Identified, Panel } from '../../record/schema.ts';
import { covers } from './parts.ts';

const LISTS = ['tiles', 'charts'] as const;
type List = (typeof LISTS)[number];
type Item = { box: Box };
/** Without an owner, it is hidden. */
type Held = { item: Item; owner: string | undefined };

/** The list that `edit` sets, if any. Such an edit says nothing of its panel's extent. */
export const listSetBy = ({ set = {} }: Edit): List | undefined => LISTS.find((list) => list in set);

export function withCorrectedContents(panels: Identified<Panel>[], corrections: Correction[], frame: Box) {
  return LISTS.reduce((panels, list) => withList(panels, list, corrections, { box: frame }), panels);
}

function withList(panels: Identified<Panel>[], list: List, corrections: Correction[], crop: Item): Identified<Panel>[] {
  const ownerOf = (item: Item, part: string | undefined): string | undefined => {
    const holder = panels.find((it) => it.id === part && covers(it, item));
    const nearest = holder ?? least(panels, ({ box }) => gapBetween(item.box, box) - shareInside(item.box, box))!;
    const wasDeleted = corrections.some((it) => it.removes && it.part === part) && !covers(nearest, item);
    return wasDeleted || !covers(crop, item) ? undefined : nearest.id;
  };
  let placed = panels.flatMap(({ id, [list]: items = [] }) => items.map((item): Held => ({ item, owner: id })));
  const edited = new Set<string | undefined>();
  for (const { part, seen, set, spares } of corrections.filter((it) => listSetBy(it) === list)) {
    const { box, [list]: shown = [] } = seen as Item & Partial<Record<List, Item[]>>;
    const own = (set![list] as Item[]).map((item) => ({ item, owner: ownerOf(item, part) }));
    const places = [...shown, ...own.map(({ item }) => item)];
    const isReplaced = ({ item, owner }: Held): boolean =>
      (owner === part && covers({ box }, item)) ||
      (!spares?.includes(owner ?? '') && places.some((place) => covers(place, item)));
    placed = [...placed.filter((it) => !isReplaced(it)), ...own];
    for (const id of [part, ...own.map(({ owner }) => owner)]) edited.add(id);
  }
  return panels.map((panel) => {
    const items = placed.filter(({ owner }) => owner === panel.id).map(({ item }) => item);
    if (edited.has(panel.id)) return { ...panel, [list]: items, edited: [...(panel.edited ?? []), list] };
    return panel[list] ? { ...panel, [list]: items } : panel;
  });
}
