/** Where each point has a name written beside it, as in a plot of samples or countries, each is a series of its own. */
import { gapBetween } from '../../../core/geometry.ts';
import type { Found, Plot } from '../plot.ts';
import { isLevel, type Text } from '../seeing/texts.ts';
import type { Styled } from './slots.ts';

/** In heights of the text. */
const REACH = 1.3;
/** Of the points. */
const LEAST_NAMED = 0.6;
const MOST_POINTS = 80;

/** Undefined unless most points have a name. */
export function labelledPoints({ texts }: Plot, items: readonly Styled[], taken: readonly Text[]): Found[] | undefined {
  if (items.length < 3 || items.length > MOST_POINTS) return undefined;
  const notes = texts.filter(
    (text) =>
      isLevel(text) &&
      !taken.includes(text) &&
      /[\p{L}\d]/u.test(text.text) &&
      !/^([oOΔx]|p\s*[<=].*)$/.test(text.text),
  );
  const pairs = items
    .flatMap((item) =>
      notes.map((note) => {
        const { at } = item.mark;
        const isInside =
          gapBetween(note.box, [...at, ...at]) === 0 && Math.abs(at[0] - note.centre[0]) < 0.3 * note.length;
        const aside = Math.min(...[0, 1].map((i) => Math.abs(at[i] - note.centre[i])));
        const gap = isInside ? Infinity : gapBetween(note.box, [...at, ...at]) / note.height;
        return { item, note, gap, cost: gap + (0.7 * aside) / note.height };
      }),
    )
    .filter(({ gap }) => gap < REACH)
    .sort((a, b) => a.cost - b.cost);
  const names = new Map<Styled, Text>();
  for (const { item, note } of pairs)
    if (!names.has(item) && ![...names.values()].includes(note)) names.set(item, note);
  if (names.size < Math.max(3, LEAST_NAMED * items.length)) return undefined;
  // Numbers with decimals are the points' values, and no names.
  if ([...names.values()].filter(({ text }) => /^[-−]?\d*[.,]\d+%?$|%$/.test(text)).length > names.size / 2)
    return undefined;
  return items.map((item) => ({ style: item.style, marks: [item.mark], name: names.get(item)?.text }));
}
