/** Gives marks the ends of their error bars. */
import type { ChartMark } from '../../../record/chart.ts';
import { along, colourIn, type Plot, runsOf, spotsIn, up } from '../plot.ts';
import { isInk } from '../seeing/sight.ts';
import type { Spot } from '../seeing/spots.ts';
import { inkStyle, SAME_STYLE, styleGap } from '../seeing/style.ts';
import type { Styled } from './slots.ts';

const WHISKER_SCORE = 0.35;
/** How far to one side of its mark an error bar may stand, in working pixels. */
export const IN_COLUMN = 3;

/** An end that could as well be another mark's is left out, since a wrong interval is worse than none. */
export function addWhiskers(plot: Plot, items: readonly Styled[]): void {
  const ends = { high: spotsIn(plot, 'whiskerHigh', WHISKER_SCORE), low: spotsIn(plot, 'whiskerLow', WHISKER_SCORE) };
  const reach = (mark: ChartMark, { at }: Spot, way: number) => way * (up(plot, at) - up(plot, mark.at));
  for (const column of runsOf(items, ({ mark }) => along(plot, mark.at), IN_COLUMN / 2)) {
    const isHere = ({ at }: Spot) =>
      column.some(({ mark }) => Math.abs(along(plot, at) - along(plot, mark.at)) <= IN_COLUMN);
    const here = { high: ends.high.filter(isHere), low: ends.low.filter(isHere) };
    for (const [end, other, way] of [
      ['high', 'low', 1],
      ['low', 'high', -1],
    ] as const) {
      const pairs = here[end].flatMap((spot) => {
        const costs = column
          .filter(({ mark }) => reach(mark, spot, way) > 1.5 && isStemTo(plot, mark, spot, way))
          .map(({ mark, style }) => {
            const length = reach(mark, spot, way);
            const isMirrored = here[other].some((twin) => Math.abs(reach(mark, twin, -way) - length) < 1.5);
            return {
              spot,
              mark,
              cost:
                Math.log(length + 4) +
                (column.length > 1 && plot.kind !== 'bar'
                  ? styleGap(style, inkStyle(plot.sight, spot.at)) / SAME_STYLE
                  : 0) -
                Number(isMirrored),
            };
          })
          .sort((a, b) => a.cost - b.cost);
        return costs.length === 1 || (costs.length && costs[1].cost - costs[0].cost > 0.5) ? costs[0] : [];
      });
      for (const { spot, mark } of pairs.sort((a, b) => a.cost - b.cost)) mark[end] ??= { at: spot.at };
    }
  }
}

function isStemTo(plot: Plot, mark: ChartMark, { at }: Spot, way: number): boolean {
  const [from, to] = [up(plot, mark.at) + 5 * way, up(plot, at) - 2 * way];
  return way * (to - from) < 2 || stemShare(plot, along(plot, at), from, to) > 0.7;
}

/** The share of the way between two levels over which a thin line runs at `u`. */
export function stemShare(plot: Plot, u: number, from: number, to: number): number {
  const count = Math.ceil(Math.abs(to - from)) + 1;
  let onStem = 0;
  for (let i = 0; i < count; i++) if (isOnStem(plot, u, from + ((to - from) * i) / count)) onStem++;
  return onStem / count;
}

function isOnStem(plot: Plot, u: number, v: number): boolean {
  for (let du = -2; du <= 2; du++) {
    const colour = colourIn(plot, u + du, v);
    if (isInk(colour, colourIn(plot, u + du - 4, v)) && isInk(colour, colourIn(plot, u + du + 4, v))) return true;
  }
  return false;
}
