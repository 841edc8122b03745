/** Bars: side by side, stacked, or on their side. */
import { least } from '../../../core/collections.ts';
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
import { fillStyle, meanStyle } from '../seeing/style.ts';
import { missedEnds, seamsOf } from './bar-colours.ts';
import { reachOf } from './outline.ts';
import type { Styled } from './slots.ts';
import { addWhiskers } from './whiskers.ts';

const END_SCORE = 0.25;
/** Of the chart's usual. */
const LEAST_WORTH = 0.36;
/** An end must be this sure to be taken for a bar of no height. */
const SURE_END = 0.5;

export function findBars(plot: Plot, values: ChartAxis, isKeyed: boolean): Styled[] {
  const base = baseOf(plot, values);
  const rise = ({ at }: Spot) => up(plot, at) - base;
  const edges = joinedEnds(
    plot,
    edgesIn(plot, 'barEnd', END_SCORE).filter((edge) => Math.abs(rise(edge)) > 1.5 || edge.score > SURE_END),
    base,
  );
  const length = quantile(
    edges.filter(({ score }) => score > 0.7 * edges[0].score).map((edge) => edge.length),
    0.6,
  );
  const width = Math.max(1.6, 0.3 * length);
  const alike = edges.filter((edge) => edge.length >= 0.4 * length);
  const ends = apart(alike, plot.horizontal ? [2.5, 2 * width] : [2 * width, 2.5]);
  const worth = (end: Edge) => end.score * Math.sqrt(bodyOf(plot, end, base).seen + 0.1);
  const usual = quantile(ends.map(worth), 0.75);
  const sure = ends.filter((end) => worth(end) > LEAST_WORTH * usual);
  const seen = runsOf(
    [...sure, ...(sure.length ? missedEnds(plot, sure, base) : [])],
    ({ at }) => along(plot, at),
    width,
  );
  // A thick outline or an error bar's cap looks like a thin segment, so only thick ones show that bars are stacked.
  const isStack = (column: Edge[]) =>
    runsOf(
      column.filter((end) => worth(end) > 0.65 * usual && Math.abs(rise(end)) > 4),
      rise,
      9,
    ).length > 1;
  const seams = seen.map((column) => seamsOf(plot, least(column, (end) => -rise(end)) ?? column[0], base));
  const isSeamed = isKeyed && seams.filter(({ length }) => length).length > 0.5 * seen.length;
  const isStacked = isSeamed || seen.filter(isStack).length >= 0.4 * seen.length;
  const columns = seen.map((column, i) =>
    isStacked
      ? [...column, ...seams[i].filter((seam) => column.every((end) => Math.abs(rise(end) - rise(seam)) > 4))]
      : column,
  );

  function stackOf(column: Edge[]): Styled[] {
    const sides = [column.filter((end) => rise(end) < -1), column.filter((end) => rise(end) >= -1)];
    return sides.flatMap((side) => {
      const stack: Styled[] = [];
      for (const end of side.sort((a, b) => Math.abs(rise(a)) - Math.abs(rise(b)))) {
        const start = stack.at(-1)?.mark.at;
        const { style } = bodyOf(plot, end, start ? up(plot, start) : base);
        stack.push({ mark: { at: end.at, ...(start && { base: { at: start } }) }, style });
      }
      return stack;
    });
  }
  const bars = columns.flatMap((column) =>
    stackOf(
      isStacked
        ? column
        : column
            .toSorted((a, b) => worth(b) - worth(a))
            .slice(0, 1)
            .map((end) => toItsEnd(plot, end, base)),
    ),
  );
  addWhiskers(plot, bars);
  return bars;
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
  if (way * (v - base) < 8 || Math.min(...colourAt(plot.sight, ...placeAt(plot, sides[0], v - 4 * way))) > 225)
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
