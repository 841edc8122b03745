/** Checks the ticks' places against the pixels, since labels are often set a little off their ticks. */
import { containsPoint, type Point } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import type { ChartAxis } from '../../../record/chart.ts';
import { type Found, runsOf } from '../plot.ts';
import { colourAt, isInk, type Sight } from '../seeing/sight.ts';
import type { Run } from './runs.ts';

/** As a share of the pitch. Ticks halfway between labels part categories, and mark none. */
const FURTHEST = 0.35;

/** How far all the ticks are to be moved, to lie on short strokes across the axis. */
export function slipOf({ ticks, direction, line, pitch, box }: Run, sight: Sight): number {
  const point = (place: number, out: number): Point => (direction ? [line + out, place] : [place, line + out]);
  const isStroke = (place: number, out: number) =>
    !containsPoint(box, point(place, out)) &&
    [-3, 3].every((aside) =>
      isInk(colourAt(sight, ...point(place, out)), colourAt(sight, ...point(place + aside, out))),
    );
  const shareAt = (slip: number) =>
    Math.max(
      ...[-4, -3, -2, 2, 3, 4].map(
        (out) => ticks.filter(({ place }) => [-0.6, 0.6].some((by) => isStroke(place + slip + by, out))).length,
      ),
    ) / ticks.length;
  if (ticks.length < 3 || Math.max(shareAt(-1), shareAt(0), shareAt(1)) > 0.4) return 0;
  const reach = Math.floor(Math.min(FURTHEST * pitch, 16));
  const slips = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach).filter((slip) => shareAt(slip) >= 0.65);
  const found = runsOf(slips, Number, 1);
  return found.length === 1 ? median(found[0]) : 0;
}

/** A spreadsheet sets each point between two ticks. Then there is a label for each point, which names the point and no tick. */
export function underPoints(axis: ChartAxis, series: readonly Found[]): ChartAxis {
  const { ticks } = axis;
  const marks = series.find((one) => !one.isTraced && one.marks.length === ticks.length)?.marks;
  if (!marks || ticks.length < 4) return axis;
  const pitch = ticks[1].at[0] - ticks[0].at[0];
  const slips = ticks.map(({ at }, i) => marks[i].at[0] - at[0]);
  const slip = median(slips);
  const isBetween =
    Math.abs(slip) > 0.2 * pitch && Math.abs(slip) < 0.6 * pitch && slips.every((one) => Math.abs(one - slip) < 2.5);
  return isBetween ? { ...axis, ticks: ticks.map((tick) => ({ ...tick, at: [tick.at[0] + slip, tick.at[1]] })) } : axis;
}
