/** Moves what the network found onto the PDF's own paths, which makes the values exact. */
import { least } from '../../../core/collections.ts';
import { containsPoint, distance, grow, type Point } from '../../../core/geometry.ts';
import type { ChartMark } from '../../../record/chart.ts';
import { PARTS } from '../../../record/charts/places.ts';
import { byStyle } from '../marks/groups.ts';
import { isInKey, type KeyEntry } from '../marks/key.ts';
import { type Found, type Plot, runsOf } from '../plot.ts';
import { markerAt, meanStyle } from '../seeing/style.ts';
import { type Drawing, nearest, type Shape } from './drawing.ts';
import { strokedLines } from './strokes.ts';

/** In working pixels. */
const [REACH, SAME_PLACE] = [2.5, 0.25];

export interface Snapped {
  series: Found[];
  /** How far a mark may still be out, in working pixels. Infinite if some mark has no path. */
  error: number;
}

export function snapSeries(plot: Plot, drawing: Drawing, found: Found[], key: KeyEntry[]): Snapped {
  const direction = plot.horizontal ? 0 : 1;
  let error = 0;
  const missed = (at: Point): Point => ((error = Infinity), at);
  const ontoEdge = (at: Point) => drawing.ontoEdge(at, direction, REACH, 0);
  const ontoPart = (at: Point) => ontoEdge(at) ?? drawing.ontoEnd(at, direction, REACH);
  const stroked = plot.kind === 'line' ? strokedLines(plot, drawing, found) : undefined;
  const corners = plot.kind === 'line' ? drawing.strokes.flat() : [];

  function ontoMark(at: Point): Point | undefined {
    if (plot.kind === 'bar') return ontoEdge(at);
    const shape = plot.kind === 'box' && ontoEdge(at) ? undefined : shapeAt(drawing, at);
    const corner = shape && !shape.slack ? undefined : nearest(corners, at, REACH);
    if (shape && !corner) error = Math.max(error, shape.slack);
    return corner ?? shape?.at ?? ontoEdge(at);
  }

  function snap(mark: ChartMark): ChartMark {
    const snapped = { ...mark, at: stroked ? mark.at : (ontoMark(mark.at) ?? missed(mark.at)) };
    for (const part of PARTS) {
      const at = mark[part] && ontoPart(mark[part].at);
      // An error bar that has no path is not there.
      if (!at && (part === 'low' || part === 'high')) delete snapped[part];
      else if (mark[part]) snapped[part] = { at: at ?? missed(mark[part].at) };
    }
    return snapped;
  }

  const whole = plot.kind === 'scatter' ? withHiddenMarkers(plot, drawing, found, key) : found;
  const series = (stroked ?? whole).map((one) => ({
    ...one,
    marks: one.marks.map(snap),
  }));
  return { series, error };
}

const paintOf = (layers: Shape[]) => [...new Set(layers.map(({ paint }) => paint))].sort().join();

function shapeAt({ shapes }: Drawing, at: Point): Shape | undefined {
  return least(shapes, (shape) => (distance(shape.at, at) <= REACH + shape.slack ? distance(shape.at, at) : Infinity));
}

/** Every shape that is drawn like those the network found is a marker, even under others, and its look is its series. */
function withHiddenMarkers(plot: Plot, drawing: Drawing, found: Found[], key: KeyEntry[]): Found[] {
  const [seen, rest] = [found.filter(({ name }) => !name), found.filter(({ name }) => name)];
  const inside = drawing.shapes.filter(({ at }) => containsPoint(grow(plot.box, 6), at) && !isInKey(key, at));
  // A marker's fill and its outline may be separate paths.
  const markers = runsOf(inside, ({ at }) => at[0], SAME_PLACE)
    .flatMap((column) => runsOf(column, ({ at }) => at[1], SAME_PLACE))
    .flatMap((crowd) => {
      const firsts = crowd.filter((shape, i) => crowd.findIndex(({ at }) => distance(at, shape.at) < SAME_PLACE) === i);
      return firsts.map(({ at }) => {
        const layers = crowd.filter((shape) => distance(shape.at, at) < SAME_PLACE);
        return { at, look: [...new Set(layers.map(({ look }) => look))].sort().join(), paint: paintOf(layers) };
      });
    });
  const marks = seen.flatMap((one) => one.marks);
  const markAt = (at: Point) => marks.find((mark) => distance(mark.at, at) <= REACH);
  const groups = [...Map.groupBy(markers, ({ look }) => look).values()].filter(
    (group) => group.filter(({ at }) => markAt(at)).length > 0.3 * Math.min(group.length, 40),
  );
  const places = groups.flat().map(({ at }) => at);
  const isAccounted = marks.filter(({ at }) => nearest(places, at, REACH)).length >= 0.85 * marks.length;
  const isLabelled = !key.length && found.length > 2 && found.every((one) => one.marks.length === 1);
  if (!isAccounted || !groups.length || isLabelled) return found;
  // Markers that differ in size or shade by their value are one series, as are swarms that their categories name.
  const isOne = key.length < 2 && (groups.length > 6 || seen.length === 1);
  const styled = groups.map((group) => {
    const room = ({ at }: { at: Point }) => Math.min(...places.map((other) => distance(at, other) || Infinity));
    const clearest = least(group.slice(0, 60), (marker) => -Math.min(room(marker), 30)) ?? group[0];
    const listed = key.filter(
      (entry) => paintOf(drawing.shapes.filter(({ at }) => distance(at, entry.at) < 4)) === clearest.paint,
    );
    return { group, style: (listed.length === 1 ? listed[0] : markerAt(plot.sight, clearest.at)).style };
  });
  const sorted = isOne
    ? [styled]
    : key.length > 1 && styled.length > key.length
      ? byStyle(styled, key)
      : styled.map((one) => [one]);
  const series = sorted.map((kinds) => ({
    style: meanStyle(kinds),
    marks: kinds
      .flatMap(({ group }) => group.map(({ at }) => ({ ...markAt(at), at })))
      .sort((a, b) => a.at[0] - b.at[0]),
  }));
  return [...series, ...rest];
}
