/** Bars: side by side, stacked, or on their side. */
import { least } from '../../../core/collections.ts';
import { leastChannel } from '../../../core/colours.ts';
import { containsPoint, grow } from '../../../core/geometry.ts';
import { quantile } from '../../../core/statistics.ts';
import type { ChartAxis } from '../../../record/chart.ts';
import { scaleOf } from '../../../record/charts/scale.ts';
import { sigmoid } from '../../text/locating/heatmap.ts';
import { along, edgesIn, placeAt, type Plot, runsOf, up } from '../plot.ts';
import { RIDGES } from '../seeing/channels.ts';
import type { Edge } from '../seeing/edges.ts';
import { cellAt, colourAt, colourGap } from '../seeing/sight.ts';
import { apart, type Spot } from '../seeing/spots.ts';
import { fillStyle, meanStyle, SAME_STYLE, styleGap } from '../seeing/style.ts';
import { type Column, measureColumns } from './columns.ts';
import { reachOf } from './outline.ts';
import type { Styled } from './slots.ts';
import { addWhiskers } from './whiskers.ts';

const END_SCORE = 0.25;
/** Of the chart's usual. */
const [LEAST_WORTH, SEGMENT_WORTH] = [0.36, 0.65];
/** An end must be this sure to be taken for a bar of no height. */
const SURE_END = 0.5;

interface End extends Edge {
  /** Beside the chart's usual. */
  worth: number;
}

export function findBars(plot: Plot, values: ChartAxis): Styled[] {
  const base = baseOf(plot, values);
  const rise = ({ at }: Spot) => up(plot, at) - base;
  const { ends, width } = seenEnds(plot, base);
  const inColumns = (some: End[]) => runsOf(some, ({ at }) => along(plot, at), width);
  const { bars: measured, bands } = measureColumns(plot, ends, base);
  const isOn = ({ at }: Edge, { from, to }: Column, slack = 1) =>
    along(plot, at) > from - slack && along(plot, at) < to + slack;
  const isStacked = areStacked(plot, measured, inColumns(ends), base);

  const known = measured.map((column) => {
    const { from, to, levels } = column;
    const own = levels.map((level): Edge => ({
      at: placeAt(plot, (from + to) / 2, level),
      length: to - from,
      score: 1,
    }));
    // Hatched or white segments may stand on the plain ones.
    const last = rise(own[own.length - 1]);
    const isBeyond = (end: End) =>
      end.worth > SEGMENT_WORTH && isOn(end, column) && Math.sign(last) * (rise(end) - last) > 4;
    return isStacked ? [...own, ...ends.filter(isBeyond)] : own.slice(-1);
  });
  const isKnown = (end: Edge) =>
    measured.some((column) => isOn(end, column, 1 + 0.25 * (column.to - column.from))) ||
    bands.some((band) => isOn(end, band) && Math.abs(up(plot, end.at) - band.levels[0]) < 4);
  const rest = inColumns(ends.filter((end) => !isKnown(end))).map((column) =>
    isStacked ? column : [toItsEnd(plot, least(column, ({ worth }) => -worth) ?? column[0], base)],
  );

  function stackOf(side: Edge[]): Styled[] {
    const stack: Styled[] = [];
    for (const end of side.sort((a, b) => Math.abs(rise(a)) - Math.abs(rise(b)))) {
      const start = stack.at(-1)?.mark.at;
      const { style } = bodyOf(plot, end, start ? up(plot, start) : base);
      stack.push({ mark: { at: end.at, ...(start && { base: { at: start } }) }, style });
    }
    return stack;
  }
  const sides = [...known, ...rest]
    .sort((a, b) => along(plot, a[0].at) - along(plot, b[0].at))
    .flatMap((column) => [column.filter((end) => rise(end) < -1), column.filter((end) => rise(end) >= -1)]);
  const bars = withoutHalves(plot, sides.flatMap(stackOf));
  addWhiskers(plot, bars);
  return bars;
}

/** The ends that the network sees, and how far apart those of one column may lie. */
function seenEnds(plot: Plot, base: number): { ends: End[]; width: number } {
  const isBare = ({ at }: Spot) =>
    leastChannel(colourAt(plot.sight, ...placeAt(plot, along(plot, at), base + 4))) > 185;
  const isBar = (edge: Edge) => Math.abs(up(plot, edge.at) - base) > 1.5 || (edge.score > SURE_END && isBare(edge));
  const edges = joinedEnds(plot, edgesIn(plot, 'barEnd', END_SCORE).filter(isBar), base);
  const lengths = edges.filter(({ score }) => score > 0.7 * edges[0].score).map((edge) => edge.length);
  const length = quantile(lengths, 0.6);
  const width = Math.max(1.6, 0.3 * length);
  const alike = edges.filter((edge) => edge.length >= 0.4 * length);
  const ends = apart(alike, plot.horizontal ? [2.5, 2 * width] : [2 * width, 2.5]);
  const worths = ends.map((end) => end.score * Math.sqrt(bodyOf(plot, end, base).seen + 0.1));
  const usual = quantile(worths, 0.75);
  return {
    ends: ends.map((end, i) => ({ ...end, worth: worths[i] / usual })).filter(({ worth }) => worth > LEAST_WORTH),
    width,
  };
}

function areStacked(plot: Plot, measured: Column[], seen: End[][], base: number): boolean {
  // A thick outline or an error bar's cap looks like a thin segment, so only thick ones count.
  const isClear = (level: number) => Math.abs(level - base) > 4;
  const isStack = (levels: number[]) => runsOf(levels.filter(isClear), Number, 9).length > 1;
  const isSeenStack = (column: End[]) => {
    const top = least(column, ({ at }) => -Math.abs(up(plot, at) - base)) ?? column[0];
    const [u, v] = [along(plot, top.at) + 0.3 * top.length, up(plot, top.at)];
    const inset = 3.5 * Math.sign(v - base);
    const levels = column.filter(({ worth }) => worth > SEGMENT_WORTH).map(({ at }) => up(plot, at));
    return isStack(levels) && colourGap(plot.sight, placeAt(plot, u, base + inset), placeAt(plot, u, v - inset)) > 20;
  };
  return (
    measured.filter(({ levels }) => isStack(levels)).length > 0.2 * measured.length ||
    seen.filter(isSeenStack).length >= 0.4 * seen.length
  );
}

/** A pattern, a shadow or a number may show one bar as two that are alike, and closer than any others. */
function withoutHalves(plot: Plot, bars: Styled[]): Styled[] {
  const stepTo = (i: number) => along(plot, bars[i].mark.at) - along(plot, bars[i - 1].mark.at);
  const isTwin = (i: number) =>
    i > 0 &&
    Math.abs(up(plot, bars[i].mark.at) - up(plot, bars[i - 1].mark.at)) < 3 &&
    styleGap(bars[i].style, bars[i - 1].style) < 2 * SAME_STYLE;
  const usual = quantile([...bars.keys()].filter((i) => i && !isTwin(i)).map(stepTo), 0.25);
  return bars.filter((_, i) => !(isTwin(i) && stepTo(i) < 0.7 * usual));
}

/** Where bars start: at nought, or else at the foot of the plot. */
function baseOf(plot: Plot, values: ChartAxis): number {
  const { box, horizontal } = plot;
  const [foot, head] = horizontal ? [box[0], box[2]] : [-box[3], -box[1]];
  const scale = values.scale === 'linear' ? scaleOf(values) : null;
  const places = Array.from({ length: head - foot + 9 }, (_, i) => foot - 4 + i);
  const zero = least(places, (v) => Math.abs(scale?.valueAt(placeAt(plot, 0, v)) ?? Infinity));
  return zero ?? foot;
}

/** A grid line that crosses a pale bar can look like its end. */
function toItsEnd(plot: Plot, end: Edge, base: number): Edge {
  const [u, v] = [along(plot, end.at), up(plot, end.at)];
  const way = Math.sign(v - base) || 1;
  const sides = end.length > 12 ? [u - 0.25 * end.length, u + 0.25 * end.length] : [u];
  const isBody = (level: number) =>
    sides.every((side) => colourGap(plot.sight, placeAt(plot, side, level), placeAt(plot, side, v - 4 * way)) < 14);
  if (way * (v - base) < 8 || leastChannel(colourAt(plot.sight, ...placeAt(plot, sides[0], v - 4 * way))) > 225)
    return end;
  const last = reachOf(v, way, 2, isBody);
  const at = placeAt(plot, u, last + 0.7 * way);
  return end.length > 4 && way * (last - v) > 5 && containsPoint(grow(plot.box, -4), at) ? { ...end, at } : end;
}

/** An error bar or a number may part a wide bar's end in two. */
function joinedEnds(plot: Plot, edges: Edge[], base: number): Edge[] {
  const joined: Edge[] = [];
  for (const edge of edges.toSorted((a, b) => along(plot, a.at) - along(plot, b.at))) {
    const [u, v] = [along(plot, edge.at), up(plot, edge.at)];
    const inside = (place: number) =>
      placeAt(plot, place, (v + base) / 2 + 0.3 * (v - base) * Number(Math.abs(v - base) < 20));
    const other = joined.findLast(({ at }) => Math.abs(up(plot, at) - v) < 1.2);
    const from = other ? along(plot, other.at) : u;
    const between = Array.from({ length: u - from }, (_, i) => inside(from + i));
    if (
      !other ||
      u - from > 3 * (edge.length + other.length) ||
      between.some((at) => colourGap(plot.sight, at, inside(u)) > 22)
    ) {
      joined.push({ ...edge });
      continue;
    }
    const [start, end] = [from - other.length / 2, u + edge.length / 2];
    Object.assign(other, {
      at: placeAt(plot, (start + end) / 2, v),
      length: end - start,
      score: Math.max(other.score, edge.score),
    });
  }
  return joined.sort((a, b) => b.score - a.score);
}

/** A bar's style, clear of its error bar, and how clearly the network sees a bar there. */
function bodyOf(plot: Plot, { at, length }: Edge, start: number) {
  const { sight } = plot;
  const samples = [0.25, 0.4, 0.5, 0.6, 0.75].map((share, i) => {
    const place = (aside: number) =>
      placeAt(plot, along(plot, at) + aside, up(plot, at) + share * (start - up(plot, at)));
    const style = fillStyle(sight, place(length > 12 ? (i % 2 ? 0.3 : -0.3) * length : 0));
    return { style, seen: sigmoid(sight.fine.data[cellAt(sight.fine, place(0)) + RIDGES.bar]) };
  });
  return {
    style: meanStyle(samples),
    seen: quantile(
      samples.map(({ seen }) => seen),
      0.3,
    ),
  };
}
