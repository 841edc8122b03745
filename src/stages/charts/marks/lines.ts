/** Lines and survival curves. A line's points are its markers where it joins them, and else its corners. */
import { least } from '../../../core/collections.ts';
import type { Point } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import type { ChartAxis } from '../../../record/chart.ts';
import { type Found, type Plot, runsOf } from '../plot.ts';
import { meanStyle, SAME_STYLE, styleGap } from '../seeing/style.ts';
import { untangle } from './crossings.ts';
import type { KeyEntry } from './key.ts';
import { asMark, findMarkers, type Marker } from './points.ts';
import { gapToLine, passing, shareNear, simplified } from './polyline.ts';
import type { Styled } from './slots.ts';
import { type Trace, traceLines } from './trace.ts';
import { addWhiskers } from './whiskers.ts';

/** In working pixels. */
const [ON_LINE, NEAR_LINE, SMOOTHING] = [3, 14, 0.7];
/** Shares of a trace's length, and of the best trace's. */
const [LEAST_SEEN, MOST_GUESSED, LEAST_WORTH] = [0.3, 0.25, 0.2];

const worth = ({ points, seen }: Trace) => points.length * seen;

/** Undefined where the lines are only a ring round a scatter of points. */
export function findLines(plot: Plot, key: readonly KeyEntry[], x: ChartAxis): Found[] | undefined {
  const traces = withoutScraps(withoutDiagonal(plot, traceLines(plot, key)), key);
  if (traces.some((a) => traces.some((b) => isRing(a, b)))) return undefined;
  const mixed = untangle(traces);
  const markers = findMarkers(plot, key).sort((a, b) => a.at[0] - b.at[0]);
  const owned = Map.groupBy(markers, (marker) =>
    least(traces, ({ points, style }) => {
      const gap = gapToLine(marker.at, points);
      return gap > NEAR_LINE ? Infinity : gap / ON_LINE + styleGap(style, marker.style) / SAME_STYLE;
    }),
  );
  const ticks = x.ticks.map(({ at }) => at[0]);
  const stations = runsOf(markers, ({ at }) => at[0], 2).map((run) => median(run.map(({ at }) => at[0])));
  const lines = traces.map((trace) => {
    const own = owned.get(trace) ?? [];
    const marked = atMarkers(trace, own, stations);
    const isByCategory = x.scale === 'category';
    const isMarkedAtTicks =
      own.length > 0.3 * ticks.length && own.every(({ at }) => ticks.some((tick) => Math.abs(tick - at[0]) < 2.5));
    const isTooMany = isByCategory && marked && marked.length > ticks.length;
    const items = (isTooMany ? null : marked) ?? atTicks(trace, ticks, isByCategory || isMarkedAtTicks) ?? marked;
    return {
      trace,
      own,
      isTraced: !items,
      items: items ?? simplified(trace.points, SMOOTHING).map((at) => asMark({ ...trace, at, score: 1 })),
    };
  });
  addWhiskers(
    plot,
    lines.flatMap(({ items, isTraced }) => (isTraced && items.length > 30 ? [] : items)),
  );
  return lines.map(({ trace, own, items, isTraced }) => ({
    isTraced,
    style: own.length > 2 ? meanStyle([trace, { style: meanStyle(own) }]) : trace.style,
    marks: items.map(({ mark }) => mark),
    doubt:
      mixed.has(trace) || isFaint(trace, traces[0])
        ? 'Some lines cannot be told apart from the others.'
        : isTraced && x.scale === 'category'
          ? 'A curve runs between labels that make no scale.'
          : undefined,
  }));
}

/** Whether two traces are the halves of an ellipse. */
function isRing({ points: upper }: Trace, { points: lower }: Trace): boolean {
  const [from, to] = [
    Math.min(upper[0][0], lower[0][0]),
    Math.max(upper[upper.length - 1][0], lower[lower.length - 1][0]),
  ];
  const levelsAt = (share: number) =>
    [upper, lower].map((line) => passing(line, (from + to + share * (to - from)) / 2, 0)?.[1] ?? NaN);
  const gapAt = (share: number) => levelsAt(share)[1] - levelsAt(share)[0];
  const middleAt = (share: number) => (levelsAt(share)[0] + levelsAt(share)[1]) / 2;
  const isRound = (share: number) => Math.abs(gapAt(share) / gapAt(0) - Math.sqrt(1 - share ** 2)) < 0.08;
  const bend = () => Math.abs(middleAt(-0.6) + middleAt(0.6) - 2 * middleAt(0));
  return gapAt(0) > 40 && bend() < 4 && [-0.85, -0.6, -0.3, 0.3, 0.6, 0.85].filter(isRound).length > 4;
}

/** The line of chance in a ROC plot runs from corner to corner, and is no series. */
function withoutDiagonal({ runs: { across, up } }: Plot, traces: Trace[]): Trace[] {
  if (!across || !up || traces.length < 2) return traces;
  const corners = [0, -1].map((end): Point => [across.ticks.at(end)?.place ?? 0, up.ticks.at(-1 - end)?.place ?? 0]);
  return traces.filter(({ points }) => shareNear(points, corners, ON_LINE) < 0.9);
}

/** A short trace that ends on a longer one is a piece of it that looks a little different. */
function withoutScraps(traces: Trace[], key: readonly KeyEntry[]): Trace[] {
  const sorted = traces.toSorted((a, b) => worth(b) - worth(a));
  const kept: Trace[] = [];
  for (const trace of sorted) {
    const points = trace.points.filter((_, i) => i % 4 === 0);
    const fresh = points.filter((at) => !kept.some((other) => gapToLine(at, other.points) < 2.6)).length * 4;
    const isListed = kept.length < key.length;
    const needed = kept.length ? (isListed ? 0.03 : key.length > 1 ? 0.4 : 0.2) * worth(sorted[0]) : 0;
    // So are the edges of the band round a line.
    const isEdge =
      !isListed &&
      worth(trace) < 0.75 * worth(sorted[0]) &&
      kept.some((other) => shareNear(points, other.points, 7) > 0.9);
    if (fresh >= needed && !isEdge) kept.push(trace);
  }
  return kept;
}

/** Markers that others hide are put back where the line passes the others. */
function atMarkers(trace: Trace, own: Marker[], stations: number[]): Styled[] | null {
  if (own.length < 3) return null;
  const singles = runsOf(own, ({ at }) => at[0], 1.5).flatMap(
    (run) => least(run, ({ at }) => gapToLine(at, trace.points)) ?? [],
  );
  const steps = singles.slice(1).map(({ at }, i) => at[0] - singles[i].at[0]);
  const isShared = stations.length < 2.5 * singles.length;
  const hidden = (isShared ? stations : [])
    .filter((x) => !singles.some(({ at }) => Math.abs(at[0] - x) < Math.max(3, 0.4 * Math.min(...steps))))
    .flatMap((x) => {
      const at = passing(trace.points, x, 6);
      return at ? { at, style: trace.style, score: 1 } : [];
    });
  const all = [...singles, ...hidden].sort((a, b) => a.at[0] - b.at[0]);
  const places = all.map(({ at }) => at);
  const spanOf = (line: Point[]) => line[line.length - 1][0] - line[0][0];
  const isFitted =
    singles.length > 4 && spanOf(places) > 0.7 * spanOf(trace.points) && shareNear(places, trace.points, 2) < 0.6;
  return isFitted || shareNear(trace.points, places, ON_LINE + 1) > 0.9 ? all.map(asMark) : null;
}

/** A line that bends only at the ticks was drawn from a value at each. */
function atTicks(trace: Trace, ticks: number[], isByCategory: boolean): Styled[] | null {
  const places = ticks.flatMap((x): Point[] => {
    const at = passing(trace.points, x, 5);
    return at ? [at] : [];
  });
  const fits = isByCategory
    ? places.length > 1 && shareNear(trace.points, places, 5) > 0.75
    : places.length > 2 && shareNear(trace.points, places, 1.6) > 0.88;
  return fits ? places.map((at) => ({ mark: { at }, style: trace.style })) : null;
}

const isFaint = (trace: Trace, best: Trace) =>
  trace.seen < LEAST_SEEN || trace.guessed > MOST_GUESSED || worth(trace) < LEAST_WORTH * worth(best);
