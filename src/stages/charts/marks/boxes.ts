/** Boxes with their medians and whiskers. The network says where to look, and the pixels what is there. */
import { gapOf, medianColour } from '../../../core/colours.ts';
import { least, sum } from '../../../core/collections.ts';
import { quantile } from '../../../core/statistics.ts';
import type { ChartMark } from '../../../record/chart.ts';
import { along, edgesIn, placeAt, type Plot, runsOf, spotsIn, up } from '../plot.ts';
import type { Edge } from '../seeing/edges.ts';
import { sharpColourAt } from '../seeing/sight.ts';
import { fillStyle, meanStyle } from '../seeing/style.ts';
import { hasRule, reachOf, type Rectangle, rectangleAt, stepUp } from './outline.ts';
import type { Styled } from './slots.ts';
import { stemShare } from './whiskers.ts';

const PART_SCORE = 0.16;
/** In working pixels: how far an edge of the network's may be from an outline's outer side. */
const SLACK = 3.5;
const MOST_SEEDS = 200;

interface Body extends Rectangle {
  u: number;
  median: number;
  score: number;
}

/** Strongest first. */
export function findBodies(plot: Plot): Body[] {
  const [lows, middles, highs] = (['boxLow', 'middle', 'boxHigh'] as const).map((kind) =>
    edgesIn(plot, kind, PART_SCORE),
  );
  const seeds = [...lows, ...middles, ...highs].sort((a, b) => b.score - a.score).slice(0, MOST_SEEDS);
  // Some programs mark the median with a dot.
  const dots = spotsIn(plot, 'marker', 0.35).map((spot) => ({ ...spot, score: 0.7 * spot.score, length: 0 }));
  // What stands on the axis is likelier a bar.
  const foot = plot.horizontal ? plot.box[0] : -(plot.runs.up?.ticks.at(-1)?.place ?? plot.box[3]);
  const bodies = seeds.flatMap(({ at }): Body | [] => {
    const outline = rectangleAt(plot, along(plot, at), up(plot, at));
    const { from, to } = outline;
    if (to - from < 4 || to - from > 200 || outline.high - outline.low < 3) return [];
    const isAcross = (edge: Edge) => along(plot, edge.at) > from && along(plot, edge.at) < to;
    const side = (edges: Edge[], level: number) =>
      edges.find((edge) => isAcross(edge) && Math.abs(up(plot, edge.at) - level) <= SLACK);
    const [q1, q3] = [side(lows, outline.low + 1), side(highs, outline.high - 1)];
    const [low, high] = [q1 ? up(plot, q1.at) : outline.low + 1, q3 ? up(plot, q3.at) : outline.high - 1];
    const ruled = (level: number) =>
      Math.min(...[0.2, 0.5, 0.8].map((share) => stepUp(plot, from + share * (to - from), level, 2))) / 255;
    const worth = (edge: Edge) => {
      const depth = Math.min(up(plot, edge.at) - low, high - up(plot, edge.at));
      const isGrid = [from - 5, to + 5].every((place) => hasRule(plot, place, up(plot, edge.at)));
      const own =
        (edge.score * (middles.includes(edge) ? 1 : 0.6) + 0.3 * ruled(up(plot, edge.at))) * (isGrid ? 0.6 : 1);
      return isAcross(edge) && depth > -2 ? own * (depth < 2 ? 0.4 : 1) : -Infinity;
    };
    const middle = least([...seeds, ...dots].filter(isAcross), (edge) => -worth(edge));
    if (!middle) return [];
    const median = Math.min(Math.max(up(plot, middle.at), low), high);
    const score =
      (sum([q1, q3], (edge) => edge?.score ?? 0) + Math.min(worth(middle), 0.8)) *
      (high - low < 4 ? 0.7 : 1) *
      (Math.abs(low - foot) < 2.5 ? 0.6 : 1);
    return { from, to, low, high, u: (from + to) / 2, median, score };
  });
  const kept: Body[] = [];
  bodies.sort((a, b) => b.score - a.score);
  for (const body of bodies) {
    const isApart = kept.every(({ from, to }) => Math.min(to, body.to) - Math.max(from, body.from) < 4);
    const likeness = (body.to - body.from) / (bodies[0].to - bodies[0].from);
    const isAlike = Math.abs(Math.log(likeness)) < 0.25;
    if (isApart && body.score > (isAlike ? 0.25 : 0.7) * bodies[0].score && likeness > 0.4) kept.push(body);
  }
  return kept;
}

/** On how many of its ends a box has a whisker. */
export const whiskersOn = (plot: Plot, { u, low, high }: Body): number =>
  [stemShare(plot, u, low - 9, low - 3), stemShare(plot, u, high + 3, high + 9)].filter((share) => share > 0.4).length;

/** A whisker ends at its first cap, or else where its stem does. */
function whiskerOf(plot: Plot, { from, to, u, low, high }: Body, way: number): number {
  const start = way > 0 ? high : low;
  const end = reachOf(start + 2 * way, way, 6, (v) => stemShare(plot, u, v, v) > 0);
  const seen = spotsIn(plot, way > 0 ? 'whiskerHigh' : 'whiskerLow', PART_SCORE).filter(
    ({ at }) => Math.abs(along(plot, at) - u) < 4,
  );
  const arm = to - from > 30 ? 4.5 : 3;
  const isCap = (v: number) =>
    [-arm, arm].every((aside) => hasRule(plot, u + aside, v, 0)) &&
    ![from - 5, to + 5].every((place) => hasRule(plot, place, v, 1));
  // The box's own outline is passed over first.
  let v = reachOf(start, way, 1, (place) => way * (place - start) < 3 && isCap(place)) + way;
  while (way * (v - end) <= 6 && !isCap(v)) v += way;
  const isCapped = way * (v - end) <= 6;
  if (!isCapped && way * (end - start) <= 2) return start;
  const level = isCapped ? v + 1.2 * way : end;
  const near = seen.find(({ at }) => Math.abs(up(plot, at) - level) < 2.5);
  return way * Math.max(way * (near ? up(plot, near.at) : level), way * start);
}

/** The heaviest line that runs across a box, clear of its ends, and not on past it as a grid line does. */
function ruleAcross(plot: Plot, { from, to, low, high, median }: Body): number | undefined {
  const colourAt = (share: number, v: number) =>
    sharpColourAt(plot.sight, placeAt(plot, from + share * (to - from), v));
  const levels = Array.from({ length: Math.max(0, 2 * (high - low)) }, (_, i) => low + i / 2);
  if (levels.length < 12) return undefined;
  const probes = [0.2, 0.32, 0.68, 0.8];
  const fill = medianColour(levels.flatMap((v) => probes.map((share) => colourAt(share, v))));
  const depthAt = (v: number) =>
    quantile(
      probes.map((share) => gapOf(colourAt(share, v), fill)),
      0.25,
    );
  const deepest = Math.max(...levels.map(depthAt));
  const isGrid = (v: number) =>
    [-1, 1].every((way) => [6, 10].some((by) => hasRule(plot, way > 0 ? to + by : from - by, v)));
  const rules = runsOf(
    levels.filter((v) => depthAt(v) > Math.max(30, 0.4 * deepest)),
    Number,
    0.6,
  )
    .filter((run) => run[0] > low + 0.6 && run[run.length - 1] < high - 1.1 && run.length < 16)
    .map((run) => {
      const level = (run[0] + run[run.length - 1]) / 2;
      return {
        level,
        weight: sum(run, depthAt) * (isGrid(level) ? 0.3 : 1) * (Math.abs(level - median) < 2 ? 1.6 : 1),
      };
    });
  const best = least(rules, ({ weight }) => -weight);
  return best && (Math.abs(best.level - median) < 2 || !isGrid(best.level)) ? best.level : undefined;
}

export function findBoxes(plot: Plot): Styled[] {
  return findBodies(plot)
    .sort((a, b) => a.u - b.u)
    .map((body) => {
      const { from, to, u, low, high } = body;
      const median = ruleAcross(plot, body) ?? body.median;
      const place = (level: number) => ({ at: placeAt(plot, u, level) });
      const [min, max] = [-1, 1].map((way) => place(whiskerOf(plot, body, way)));
      const mark: ChartMark = { ...place(median), q1: place(low), q3: place(high), min, max };
      const level = (median + (high - median > median - low ? high : low)) / 2;
      const inside = [0.3, 0.7].map((share) => placeAt(plot, from + share * (to - from), level));
      return { mark, style: meanStyle(inside.map((at) => ({ style: fillStyle(plot.sight, at) }))) };
    });
}
