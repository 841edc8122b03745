/** Sorts marks into series by how they look. */
import { least } from '../../../core/collections.ts';
import { meanStyle, SAME_STYLE, type Style, styleGap } from '../seeing/style.ts';

/** Groups whose mean styles are nearer than this are one. Means lie closer together than their members do. */
const MERGED = 0.7 * SAME_STYLE;
const ROUNDS = 3;

interface HasStyle {
  style: Style;
}

/** A key of two entries or more says what the series are. */
export function byStyle<T extends HasStyle>(items: readonly T[], key: readonly HasStyle[]): T[][] {
  let centres = (key.length > 1 ? key.map(({ style }) => style) : modesOf(items)).map((style) => ({ style }));
  let groups: T[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const nearest = Map.groupBy(items, ({ style }) => least(centres, (centre) => styleGap(centre.style, style)));
    groups = centres.map((centre) => nearest.get(centre) ?? []);
    centres = centres.map((centre, i) => ({ style: meanStyle([...groups[i], centre]) }));
  }
  // With no key to list it, a rare style that is near a common one is that one, a little spoilt.
  const isStray = (group: T[]) =>
    key.length < 2 &&
    groups.some(
      (other) => other.length > 6 * group.length && styleGap(meanStyle(other), meanStyle(group)) < 2.5 * SAME_STYLE,
    );
  groups = groups.filter(({ length }) => length);
  const kept = groups.filter((group) => !isStray(group)).map((group) => ({ style: meanStyle(group) }));
  return kept.length < groups.length
    ? [...Map.groupBy(items, ({ style }) => least(kept, (one) => styleGap(one.style, style))).values()]
    : groups;
}

/** The commonest styles, commonest first. */
export function modesOf(items: readonly HasStyle[]): Style[] {
  const modes: Style[] = [];
  for (let rest = items; rest.length;) {
    const mode = densestStyle(rest);
    if (!modes.some((other) => styleGap(other, mode) < MERGED)) modes.push(mode);
    const far = rest.filter(({ style }) => styleGap(style, mode) > 1.2 * SAME_STYLE);
    rest = far.length < rest.length ? far : [];
  }
  return modes;
}

export function densestStyle(items: readonly HasStyle[]): Style {
  const every = Math.ceil(items.length / 120);
  const sample = items.filter((_, i) => i % every === 0);
  const near = (style: Style) => sample.filter((other) => styleGap(other.style, style) < SAME_STYLE / 3);
  const seed = least(sample, ({ style }) => -near(style).length) ?? items[0];
  return meanStyle(near(seed.style));
}
