/** Between places on an axis and values. An axis runs along the page's x or y, whichever way its figure is turned. */
import { boundsOf, height, type Point, width } from '../../core/geometry.ts';
import { fitLine } from '../../core/line-fit.ts';
import type { ChartAxis } from '../chart.ts';

export interface Scale {
  /** Null in a stretch that has no scale. */
  valueAt(at: Point): number | null;
  /** By how much the value changes over `distance` there. */
  change(at: Point, distance: number): number;
  /** 0 if the axis runs along x, 1 if along y. */
  direction: 0 | 1;
}

export function directionOf({ ticks }: ChartAxis): 0 | 1 {
  const box = boundsOf(ticks.map(({ at }) => at));
  return width(box) > height(box) ? 0 : 1;
}

export function scaleOf(axis: ChartAxis): Scale | null {
  if (axis.scale !== 'linear' && axis.scale !== 'log') return null;
  const isLog = axis.scale === 'log';
  const direction = directionOf(axis);
  const stretchOf = (at: Point) => axis.breaks?.filter((gap) => gap.at[direction] < at[direction]).length ?? 0;
  const known = axis.ticks.flatMap(({ at, value }) => (value === null || (isLog && value <= 0) ? [] : { at, value }));
  const fits = new Map(
    [...Map.groupBy(known, ({ at }) => stretchOf(at))].map(([stretch, ticks]) => [
      stretch,
      fitLine(ticks.map(({ at, value }): Point => [at[direction], isLog ? Math.log10(value) : value])),
    ]),
  );
  if (![...fits.values()].some((fit) => fit?.slope)) return null;

  function valueAt(at: Point, shift = 0): number | null {
    const fit = fits.get(stretchOf(at));
    if (!fit?.slope) return null;
    const value = fit.offset + fit.slope * (at[direction] + shift);
    return isLog ? 10 ** value : value;
  }
  const change = (at: Point, distance: number) => Math.abs((valueAt(at, distance) ?? 0) - (valueAt(at) ?? 0));
  return { valueAt, change, direction };
}

/** To the last digit that `error` leaves any meaning in. */
export function rounded(value: number, error: number): number {
  const power = Math.floor(Math.log10(error));
  if (!Number.isFinite(power)) return value;
  return Number(`${Math.round(value / 10 ** power)}e${power}`);
}
