/** Works a chart's values out from its marks and ticks: after it is read, and again after each correction. */
import { least } from '../../core/collections.ts';
import { distance, height, type Point, width } from '../../core/geometry.ts';
import { ENDS } from '../chart.ts';
import type { Chart, ChartAxis, ChartMark, ChartPoint, DrawnChart, DrawnSeries } from '../chart.ts';
import { directionOf, rounded, scaleOf } from './scale.ts';

/** The value at a place or, given `from`, its rise over the value there. */
type Reader = (at: Point, from?: Point) => number | null;

export function withValues(chart: DrawnChart): Chart {
  const problems = new Set<string>();
  const series = chart.drawn.flatMap((drawn) => {
    const points = pointsOf(chart, drawn).filter((point) => point !== null);
    if (drawn.doubt || points.length < drawn.marks.length) problems.add(whyMissing(chart, drawn));
    return points.length ? { name: drawn.name, ...(drawn.axis && { axis: drawn.axis }), points } : [];
  });
  if (!chart.drawn.length) problems.add('No marks were found.');
  return { ...chart, series, problems: [...problems] };
}

/** One for each mark: null where it has no value. */
export function pointsOf(chart: DrawnChart, { marks, axis, doubt }: DrawnSeries): (ChartPoint | null)[] {
  const [readX, readY] = [readerOf(chart, chart.x), readerOf(chart, chart[axis ?? 'y'])];
  return marks.map((mark) => {
    const values = doubt ? null : (mark.printed ?? (readY && valuesOf(mark, readY)));
    if (!values) return null;
    if (mark.label !== undefined) return { x: mark.label, ...values };
    if (chart.x.scale === 'category') return { x: categoryAt(chart.x, mark.at), ...values };
    const x = readX?.(mark.at) ?? null;
    return x === null ? null : { x, ...values };
  });
}

function whyMissing(chart: DrawnChart, { doubt, axis }: DrawnSeries): string {
  if (doubt) return doubt;
  const values = chart[axis ?? 'y'];
  if (!values || !scaleOf(values)) return 'The value axis could not be calibrated from its labels.';
  if (chart.x.scale !== 'category' && !scaleOf(chart.x)) return 'The x axis could not be calibrated from its labels.';
  return 'Some marks lie in a stretch of a broken axis that has too few labels.';
}

function valuesOf(mark: ChartMark, read: Reader): Omit<ChartPoint, 'x'> | null {
  const y = read(mark.at, mark.base?.at);
  if (y === null) return null;
  const values: Omit<ChartPoint, 'x'> = { y };
  for (const end of ENDS) {
    const value = mark[end] ? read(mark[end].at, mark.base?.at) : null;
    if (value !== null) values[end] = value;
  }
  // On a reversed axis the upper end is the lesser.
  for (const [lesser, greater] of [ENDS.slice(0, 2), ENDS.slice(2, 4), ENDS.slice(4)]) {
    const [a, b] = [values[lesser], values[greater]];
    if ((a ?? y) <= (b ?? y)) continue;
    delete values[lesser];
    delete values[greater];
    Object.assign(values, b !== undefined && { [lesser]: b }, a !== undefined && { [greater]: a });
  }
  return values;
}

function readerOf({ box, precision, x }: DrawnChart, axis: ChartAxis | undefined): Reader | null {
  const scale = axis && scaleOf(axis);
  if (!scale) return null;
  const slack = precision * (scale.direction ? height(box) : width(box));
  return (at, from) => {
    // Measurements are mostly made at round positions, so one that cannot be told from a tick's is the tick's.
    const isHere = (tick: { at: Point }) => Math.abs(tick.at[scale.direction] - at[scale.direction]) <= slack;
    const tick = axis === x ? axis.ticks.find(isHere)?.value : null;
    const [value, start] = [scale.valueAt(at), from ? scale.valueAt(from) : 0];
    return tick ?? (value === null || start === null ? null : rounded(value - start, scale.change(at, slack)));
  };
}

function categoryAt(axis: ChartAxis, at: Point): string | null {
  const direction = directionOf(axis);
  const gap = (tick: { at: Point }) =>
    axis.ticks.length > 1 ? Math.abs(tick.at[direction] - at[direction]) : distance(tick.at, at);
  return least(axis.ticks, gap)?.label ?? null;
}
