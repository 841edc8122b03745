/** Sorts bars or boxes into series: each category holds them in the same order, though some may be absent. */
import { least, sum } from '../../../core/collections.ts';
import { median } from '../../../core/statistics.ts';
import type { ChartAxis, ChartMark } from '../../../record/chart.ts';
import { along, type Found, type Plot } from '../plot.ts';
import { meanStyle, SAME_STYLE, type Style, styleGap } from '../seeing/style.ts';
import { byStyle } from './groups.ts';
import type { KeyEntry } from './key.ts';

const MOST_UNNAMED = 4;

export interface Styled {
  mark: ChartMark;
  style: Style;
}

interface Placed extends Styled {
  /** From its category's tick. */
  offset: number;
}

interface Slot {
  style: Style;
  offset: number;
}

/** Whether neighbours look alike, or are stacks, and so are not the members of groups. */
export function isOneKind(items: readonly Styled[], places: number): boolean {
  const alike = items.filter(({ style }, i) => i && styleGap(style, items[i - 1].style) < SAME_STYLE / 4);
  return items.length > 1.3 * places || alike.length > 0.75 * items.length;
}

/** `items` come in order along the positions, and from the base outwards in a stack. */
export function intoSeries(plot: Plot, items: Styled[], x: ChartAxis, key: KeyEntry[]): Found[] {
  const places = x.scale === 'category' ? x.ticks.map(({ at }) => along(plot, at)) : [];
  const tickOf = ({ mark }: Styled) => least(places, (place) => Math.abs(place - along(plot, mark.at)));
  const groups = [...Map.groupBy(items, tickOf)].map(([tick, group]) =>
    group.map((item): Placed => ({ ...item, offset: along(plot, item.mark.at) - (tick ?? 0) })),
  );
  const styles = byStyle(items, key);
  // A count that hardly any category reaches comes from a stray mark.
  const sizes = groups.map(({ length }) => length).sort((a, b) => b - a);
  const size =
    key.length > 1 && sizes.includes(key.length) && sizes[sizes.length >> 1] <= key.length
      ? key.length
      : sizes[Math.floor(sizes.length / (styles.length > 1 ? 4 : 2))];
  const collect = (members: Styled[]): Found => ({ style: meanStyle(members), marks: members.map(({ mark }) => mark) });
  if (!items.length) return [];
  // With more series than any category holds, or no categories, there is only the style to go by.
  if (x.scale !== 'category' && key.length < 2 && !items.some(({ mark }) => mark.base)) return [collect(items)];
  if (!places.length || (key.length > size && styles.length > size)) return styles.map(collect);

  const models = groups.filter(({ length }) => length === size);
  const slots = models[0].map((_, i): Slot => {
    const members = models.map((group) => group[i]);
    return { style: meanStyle(members), offset: median(members.map(({ offset }) => offset)) };
  });
  const step = Math.max(4, (slots[slots.length - 1].offset - slots[0].offset) / Math.max(1, slots.length - 1));
  const cost = (item: Placed, slot: Slot) =>
    Math.min(styleGap(item.style, slot.style) / SAME_STYLE, 3) +
    Math.min(Math.abs(item.offset - slot.offset) / step, 2);
  const members = slots.map((): Styled[] => []);
  for (const group of groups) for (const [item, slot] of inOrder(group, slots, cost)) members[slot].push(item);
  // Many marks to a category that no key names are likelier categories whose labels were not found.
  // And each label of a box plot has its box.
  const isUnmatched =
    size > Math.max(MOST_UNNAMED, key.length + 1) || (plot.kind === 'box' && groups.length < 0.45 * places.length);
  const doubt = isUnmatched ? 'The marks cannot be matched with their labels.' : undefined;
  return members.filter(({ length }) => length).map((own) => ({ ...collect(own), doubt }));
}

/** The cheapest pairing that keeps both orders, and pairs as many as it can. */
function inOrder<T, S>(items: T[], slots: S[], cost: (item: T, slot: S) => number): [T, number][] {
  const SKIP = 10;
  type Pairs = [item: number, slot: number][];
  const total = (pairs: Pairs) => sum(pairs, ([i, k]) => cost(items[i], slots[k]) - SKIP);
  let previous = [...slots, null].map((): Pairs => []);
  for (let i = 0; i < items.length; i++) {
    const current: Pairs[] = [[]];
    for (let k = 0; k < slots.length; k++) {
      current.push(least<Pairs>([[...previous[k], [i, k]], previous[k + 1], current[k]], total) ?? []);
    }
    previous = current;
  }
  return previous[slots.length].map(([i, k]) => [items[i], k]);
}
