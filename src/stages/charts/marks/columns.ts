/** Bars as the paths or the pixels show them. The network need only have seen a few, since all are of one width. */
import { least } from '../../../core/collections.ts';
import { CHANNELS, colourFrom, gapOf, leastChannel, medianColour } from '../../../core/colours.ts';
import type { Point } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import { along, placeAt, type Plot, runsOf, up } from '../plot.ts';
import type { Edge } from '../seeing/edges.ts';
import { sharpColourAt } from '../seeing/sight.ts';
import { type Rectangle, rectangleOf } from './outline.ts';

/** Steps of colour: within one fill, and between two. */
const [SAME, OTHER] = [20, 40];
/** In working pixels: the step of a scan, how far from the base it starts, and the thickest line that it passes over. */
const [STEP, FOOT, LINE] = [0.5, 2.25, 2.5];
/** Across a bar, clear of its outline and mostly of its error bar and number. */
const PROBES = [0.15, 0.3, 0.7, 0.85];

export interface Column {
  from: number;
  to: number;
  /** Where each of its segments ends, from the base outwards. */
  levels: number[];
}

/** `bands` are wider, and shade the whole height of the plot. `ends` are those that the network sees. */
export function measureColumns(plot: Plot, ends: Edge[], base: number): { bars: Column[]; bands: Column[] } {
  const { low, high } = rectangleOf(plot, plot.box);
  const ways = [1, -1].filter((way) => (way > 0 ? high - base : base - low) > 10);
  const rectangles = plot.drawing?.rectangles.map((box) => rectangleOf(plot, box)) ?? [];
  const [drawn, seen] = [
    () => ways.flatMap((way) => stacksOf(rectangles, base, way)),
    () => ways.flatMap((way) => fillsOn(plot, base, way)),
  ];
  for (const find of [drawn, seen]) {
    const columns = find();
    const isConfirmed = ({ from, to, levels }: Column) =>
      ends.some(
        ({ at, length }) =>
          along(plot, at) > from - 1 &&
          along(plot, at) < to + 1 &&
          to - from + 3 > 0.75 * length &&
          levels.some((level) => Math.abs(level - up(plot, at)) < 2.5),
      );
    // Paths can be believed without the network, which misses hatched bars.
    const confirmed =
      find === drawn && columns.length > 1 && !columns.some(isConfirmed) ? columns : columns.filter(isConfirmed);
    // A band runs through the whole plot.
    const short = confirmed.filter(({ levels }) => levels.length > 1 || levels[0] < high - 6);
    const usual = median((short.length ? short : confirmed).map(({ from, to }) => to - from));
    const isUsual = ({ from, to }: Column) => Math.abs(to - from - usual) < (find === drawn ? 0.5 : 1.1) + 0.12 * usual;
    const bars = columns.filter(isUsual);
    const isMost = bars.length >= 0.3 * runsOf(ends, ({ at }) => along(plot, at), 0.6 * usual).length;
    if (bars.length && (isMost || find === seen))
      return {
        bars,
        bands: columns.filter(({ from, to, levels }) => to - from > 1.5 * usual && levels[0] > high - 12),
      };
  }
  return { bars: [], bands: [] };
}

/** Rectangles that stand on the base, or on each other. */
function stacksOf(rectangles: Rectangle[], base: number, way: number): Column[] {
  return runsOf(rectangles, ({ from }) => from, 0.3)
    .flatMap((run) => runsOf(run, ({ to }) => to, 0.3))
    .flatMap((pile) => {
      const levels: number[] = [];
      const spans = pile.map(({ low, high }) => (way > 0 ? [low - base, high - base] : [base - high, base - low]));
      for (const [start, end] of spans.sort((a, b) => a[1] - b[1])) {
        const reached = levels.at(-1) ?? 0;
        if (start < reached + (levels.length ? 1 : LINE) && end > reached + 0.8) levels.push(end);
      }
      return levels.length ? { ...pile[0], levels: levels.map((level) => base + way * level) } : [];
    });
}

/** Plain fills, and empty outlines, that stand on the base. */
function fillsOn(plot: Plot, base: number, way: number): Column[] {
  const area = rectangleOf(plot, plot.box);
  const room = (way > 0 ? area.high - base : base - area.low) + 8;
  const colourAt = ([u, rise]: Point) => sharpColourAt(plot.sight, placeAt(plot, u, base + way * rise));
  const across = (rise: number) =>
    Array.from({ length: 40 }, (_, i) => colourAt([area.from + ((i + 0.5) / 40) * (area.to - area.from), rise]));
  // Bars may fill most of a plot, but hardly the gaps at its far end.
  const papers = [0.5, 0.7, 0.8, 0.9].flatMap((share) => across(share * room));
  const paper =
    least(
      new Set(papers),
      (one) => -papers.filter((other) => gapOf(one, other) < 6).length * (1 + leastChannel(one) / 60),
    ) ?? papers[0];

  /** None unless the fill ends in bare paper. */
  function plainLevels(probes: number[]): number[] {
    const rowAt = (rise: number) => probes.map((u) => colourAt([u, rise]));
    const isPaper = (rise: number) => rowAt(rise).filter((one) => gapOf(one, paper) < SAME).length > 2;
    const levels: number[] = [];
    let colour = medianColour([...rowAt(FOOT), ...rowAt(FOOT + 1)]);
    if (gapOf(colour, paper) < 12) return [];
    let shade = CHANNELS.map((channel) => channel(colour));
    // Beyond a line, the fill must go on for some way, or it is an error bar's cap.
    const isFill = (rise: number) =>
      rowAt(rise).filter((one) => gapOf(one, colour) < Math.min(OTHER, 0.8 * gapOf(one, paper))).length > 1;
    let [start, last, missed] = [FOOT, FOOT, 0];
    for (let rise = FOOT; rise < room; rise += STEP) {
      if (isFill(rise) && (rise - last <= STEP || (isFill(rise + 1) && isFill(rise + 2)))) {
        missed += rise - last - STEP;
        last = rise;
        // A fill may shade off along its bar.
        const nearest = least(rowAt(rise), (one) => gapOf(one, colour)) ?? colour;
        shade = shade.map((level, i) => level + 0.08 * (CHANNELS[i](nearest) - level));
        colour = colourFrom(Math.round(shade[0]), Math.round(shade[1]), Math.round(shade[2]));
      } else if (rise - last > LINE) {
        if (missed > 0.2 * last) return [];
        const next = medianColour(rowAt(rise));
        const isPlain = [...rowAt(rise), ...rowAt(rise + 1)].filter((one) => gapOf(one, next) < SAME).length > 6;
        if (!isPlain && rise - last < 2 * LINE && !isPaper(rise)) continue;
        if (!isPlain || gapOf(next, paper) < SAME)
          return [-1, 0, 2, 4].some((by) => isPaper(rise + by)) ? [...levels, last + 0.6] : [];
        if (last - start > 3 && gapOf(next, colour) > OTHER) levels.push((start = last + 0.6));
        [colour, shade, last] = [next, CHANNELS.map((channel) => channel(next)), rise];
      }
    }
    return [];
  }

  function emptyLevels(from: number, to: number, probes: number[]): number[] {
    const hasWall = (u: number, rise: number) =>
      [0, 0.5, 1, 1.5, 2].some((by) => gapOf(colourAt([u + by, rise]), paper) > OTHER);
    const isRuled = (rise: number) => probes.every((u) => gapOf(colourAt([u, rise]), paper) > OTHER);
    const isGrid = (rise: number) => across(rise).filter((colour) => gapOf(colour, paper) > SAME).length > 36;
    for (let rise = FOOT; rise < room && hasWall(from - 2, rise) && hasWall(to, rise); rise += STEP)
      if (isRuled(rise) && !isGrid(rise)) return [rise + 0.4];
    return [];
  }

  const columns: Column[] = [];
  for (let from = area.from - 1, to = from; from < area.to + 3; from = to) {
    const first = colourAt([from, FOOT]);
    do to += STEP;
    while (
      to < area.to + 3 &&
      gapOf(colourAt([to, FOOT]), colourAt([to - STEP, FOOT])) < 14 &&
      gapOf(colourAt([to, FOOT]), first) < 3 * OTHER
    );
    if (to - from < 1.5) continue;
    const probes = PROBES.map((share) => from + share * (to - from - STEP));
    const plain = plainLevels(probes);
    const isEmpty = gapOf(colourAt([probes[1], FOOT]), paper) < OTHER;
    const levels = plain.length || !isEmpty ? plain : emptyLevels(from, to, probes);
    if (!levels.length) continue;
    const column = { from: from - STEP, to, levels: levels.map((rise) => base + way * rise) };
    // A pale grid line may run along a bar.
    const before = columns.at(-1);
    const isSame =
      before &&
      column.from - before.to < 1.6 &&
      Math.abs(before.levels[0] - column.levels[0]) < 1.1 &&
      gapOf(colourAt([before.to - 1, FOOT]), colourAt([from + 1, FOOT])) < SAME &&
      leastChannel(colourAt([(before.to + from) / 2 - 0.25, FOOT])) > leastChannel(colourAt([from + 1, FOOT])) - 10;
    if (isSame) before.to = to;
    else columns.push(column);
  }
  return columns;
}
