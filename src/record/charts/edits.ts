/** What a user can do to a chart. Each gives a new chart, whose values `withValues` then works out. */
import type { Box, Point } from '../../core/geometry.ts';
import type { ChartAxis, ChartMark, ChartTick, DrawnChart, DrawnSeries } from '../chart.ts';
import type { Part } from './places.ts';

export type AxisName = 'x' | 'y' | 'y2';
export type Edit = (chart: DrawnChart) => DrawnChart;

/** Of a chart that is marked by hand. */
const HAND_PRECISION = 0.005;

export function blankChart(box: Box): DrawnChart {
  const axis: ChartAxis = { title: null, unit: null, scale: 'linear', ticks: [] };
  const drawn = [{ name: null, marks: [] }];
  return {
    kind: 'scatter',
    box,
    source: 'pixels',
    precision: HAND_PRECISION,
    horizontal: false,
    x: axis,
    y: axis,
    drawn,
  };
}

export const editAxis =
  (name: AxisName, change: (axis: ChartAxis) => Partial<ChartAxis>): Edit =>
  (chart) =>
    chart[name] ? { ...chart, [name]: { ...chart[name], ...change(chart[name]) } } : chart;

/** Once a user has given a tick its value, the axis has a scale. */
export const editTick = (name: AxisName, index: number, fields: Partial<ChartTick>): Edit =>
  editAxis(name, ({ ticks, scale }) => ({
    scale: scale ?? (typeof fields.value === 'number' ? 'linear' : null),
    ticks: ticks.with(index, { ...ticks[index], ...fields }),
  }));

export const addTick = (name: AxisName, at: Point): Edit =>
  editAxis(name, ({ ticks }) => ({ ticks: [...ticks, { at, label: null, value: null }] }));

export const removeTick = (name: AxisName, index: number): Edit =>
  editAxis(name, ({ ticks }) => ({ ticks: ticks.toSpliced(index, 1) }));

export const addSeries: Edit = (chart) => ({ ...chart, drawn: [...chart.drawn, { name: null, marks: [] }] });

export const removeSeries =
  (index: number): Edit =>
  (chart) => ({ ...chart, drawn: chart.drawn.toSpliced(index, 1) });

export const editSeries =
  (index: number, change: (series: DrawnSeries) => Partial<DrawnSeries>): Edit =>
  (chart) => ({ ...chart, drawn: chart.drawn.with(index, { ...chart.drawn[index], ...change(chart.drawn[index]) }) });

export const editMark = (series: number, index: number, change: (mark: ChartMark) => ChartMark): Edit =>
  editSeries(series, ({ marks }) => ({ marks: marks.with(index, change(marks[index])) }));

export const removeMark = (series: number, index: number): Edit =>
  editSeries(series, ({ marks }) => ({ marks: marks.toSpliced(index, 1) }));

/** A place given by hand is no longer the path's. */
const byHand =
  (edit: Edit): Edit =>
  (chart) =>
    edit(chart.source === 'vector' ? { ...chart, source: 'pixels', precision: HAND_PRECISION } : chart);

/** `along` says how far along the positions a place lies, so that a line's points stay in order. */
export const addMark = (series: number, at: Point, along: (at: Point) => number): Edit =>
  byHand(
    editSeries(series, ({ marks }) => ({
      marks: marks.toSpliced(marks.findLastIndex((mark) => along(mark.at) <= along(at)) + 1, 0, { at }),
    })),
  );

export const moveTick = (name: AxisName, index: number, at: Point): Edit => byHand(editTick(name, index, { at }));

/** A stacked segment that starts where the mark was follows it. */
export const moveMark = (series: number, index: number, part: Part | null, at: Point): Edit =>
  byHand((chart) => {
    const from = chart.drawn[series].marks[index].at;
    const follow = (mark: ChartMark) =>
      !part && mark.base?.at.every((place, i) => place === from[i]) ? { ...mark, base: { at } } : mark;
    const drawn = chart.drawn.map((one) => ({ ...one, marks: one.marks.map(follow) }));
    return editMark(series, index, (mark) => {
      const moved = { ...mark };
      delete moved.printed;
      return part ? { ...moved, [part]: { at } } : { ...moved, at };
    })({ ...chart, drawn });
  });
