/** A frame round the artwork would close every gutter, and a rule above or below it would hold boxes open. */
import { grow, height, width, type Box } from '../../../core/geometry.ts';
import type { Axis, InkMap } from './ink-map.ts';

/** In the ink map's pixels. */
const THICKEST_FRAME = 20;
const THICKEST_RULE = 4;
/** Shares of a line. The gutter between two framed panels breaks their frames by more than `UNBROKEN` allows. */
const UNBROKEN = 0.995;
const BROKEN = 0.9;
const CLEAR = 0.3;
const RULE_ENDS = 0.02;

export function withoutFrame(map: InkMap): Box {
  const outer = map.trim(map.bounds);
  // Corners may be rounded.
  const middle = grow(outer, -THICKEST_FRAME);
  if (Math.min(width(middle), height(middle)) < THICKEST_FRAME) return outer;

  /** The inked share of each line from a side inwards, within `along`. */
  const inwards = (side: number, along: Box, depth: number) => {
    const axis = (side % 2) as Axis;
    const lineAt = (i: number) => (side < 2 ? outer[side] + i : outer[side] - 1 - i);
    const length = along[3 - axis] - along[1 - axis];
    return Array.from({ length: depth + 1 }, (_, i) => map.count('ink', axis, lineAt(i), along) / length);
  };
  const movedIn = (depths: number[]) =>
    map.trim(outer.map((edge, side) => edge + (side < 2 ? depths[side] : -depths[side])) as Box);

  const sides = outer.map((_, side) => inwards(side, middle, THICKEST_FRAME));
  const rules = sides.map((shares) => shares.slice(0, THICKEST_RULE).findIndex((share) => share >= UNBROKEN));
  // A frame that also holds the caption is open on one side.
  if (rules[0] >= 0 && rules[2] >= 0 && (rules[1] >= 0 || rules[3] >= 0)) {
    const depths = sides.map((shares, side) =>
      rules[side] < 0 ? 0 : shares.findIndex((share, i) => i > rules[side] && share <= CLEAR),
    );
    if (!depths.includes(-1)) return movedIn(depths.map((depth) => Math.min(2 * depth, depth + THICKEST_RULE)));
    // Pictures may touch a hairline, which shows only where they leave room.
    const hasRoom = sides.some((shares) => shares[THICKEST_RULE] < BROKEN);
    if (hasRoom && !rules.includes(-1)) return movedIn(sides.map(() => THICKEST_RULE));
  }
  const ruleDepth = (side: number) => {
    const shares = inwards(side, outer, THICKEST_FRAME);
    const depth = Math.max(0, shares.indexOf(0));
    // A rule may have turned-in ends.
    const isRule = rules[side] >= 0 && shares.slice(THICKEST_RULE, depth).every((share) => share < RULE_ENDS);
    return depth <= THICKEST_RULE || isRule ? depth : 0;
  };
  return movedIn([0, ruleDepth(1), 0, ruleDepth(3)]);
}
