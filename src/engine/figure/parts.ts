/** Panels and lines are known again by where they stand, so that ids and corrections outlast a recomputation. */
import { boundsOf, intersection, iou, shareInside, type Box, type Quad } from '../../core/geometry.ts';
import { fieldsSetBy, type Correction } from '../../record/corrections.ts';
import type { Identified } from '../../record/schema.ts';

const SAME_PART_IOU = 0.5;
/** What is found gives way when this much of it lies under what the user has set. */
const COVERED_SHARE = 0.5;

export type Placed = { box: Box } | { quad: Quad };

export const placeOf = (part: Placed): Box => ('box' in part ? part.box : boundsOf(part.quad));

export function covers(cover: Placed, part: Placed): boolean {
  const [over, under] = [placeOf(cover), placeOf(part)];
  return shareInside(under, over) >= COVERED_SHARE || iou(under, over) >= SAME_PART_IOU;
}

/** All that a user has said of one part. */
export interface Said<Part> {
  id: string;
  /** When it was first corrected. */
  seen: Partial<Part> & Placed;
  set: Partial<Part>;
  isAdded: boolean;
  isRemoved: boolean;
  spares: Set<string>;
}

export function saidOf<Part>(corrections: Correction[], list: 'panels' | 'text'): Said<Part>[] {
  const own = corrections.filter(({ of }) => of === list);
  return [...Map.groupBy(own, ({ part }) => part ?? '')].map(([id, steps]) => ({
    id,
    seen: (steps[0].seen ?? steps[0].set) as Said<Part>['seen'],
    set: fieldsSetBy<Part>(steps),
    isAdded: steps.some(({ adds }) => adds),
    isRemoved: steps.some(({ removes }) => removes),
    spares: new Set(steps.flatMap(({ spares = [] }) => spares)),
  }));
}

/** For each fresh part, the id of the corrected part, or else the earlier one, that stood in its place. */
export function inheritedIds<Part extends Placed>(
  fresh: Part[],
  { said, earlier, frame }: { said: Said<Part>[]; earlier: Identified<Part>[]; frame: Box },
): (string | undefined)[] {
  const ids: (string | undefined)[] = fresh.map(() => undefined);
  const places = fresh.map(placeOf);
  const corrected = said.filter(({ isAdded }) => !isAdded).map(({ id, seen }) => ({ id, box: placeOf(seen) }));
  for (const known of [corrected, earlier.map((part) => ({ id: part.id, box: placeOf(part) }))]) {
    const pairs = known.flatMap(({ id, box }) => {
      const shown = intersection(box, frame);
      return places.flatMap((place, index) => {
        const likeness = iou(place, shown);
        return likeness >= SAME_PART_IOU ? { id, index, likeness } : [];
      });
    });
    for (const { id, index } of pairs.sort((a, b) => b.likeness - a.likeness)) {
      if (!ids.includes(id)) ids[index] ??= id;
    }
  }
  return ids;
}

/**
 * The computed parts as the user has corrected them. `make` gives the user's form of a part from its computed twin,
 * if it has one. Those without a twin take the places of the parts that they cover, or else come last.
 */
export function withCorrected<Part extends Placed>(
  computed: Identified<Part>[],
  said: Said<Part>[],
  make: (said: Said<Part>, twin: Identified<Part> | undefined) => Identified<Part> | null,
): Identified<Part>[] {
  const twins = new Map(computed.map((part) => [part.id, part]));
  const own = new Map(said.map((it) => [it.id, it.isRemoved ? null : make(it, twins.get(it.id))]));
  const placed = computed.flatMap((part) => {
    if (own.has(part.id)) return own.get(part.id) ?? [];
    const covering = said.flatMap(({ id, spares, set }) => {
      const mine = own.get(id);
      const standsByItself = !twins.has(id) || 'box' in set || 'quad' in set;
      return mine && standsByItself && !spares.has(part.id) && covers(mine, part) ? mine : [];
    });
    return covering.length ? covering : part;
  });
  return [...new Set([...placed, ...own.values().filter((part) => part !== null)])];
}
