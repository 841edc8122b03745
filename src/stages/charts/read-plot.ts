/** Reads one plot: its axes, its marks and their names. */
import { collide, height, width } from '../../core/geometry.ts';
import type { DrawnChart, DrawnSeries } from '../../record/chart.ts';
import { positionAxis, valueAxes } from './axes/read-axes.ts';
import { underPoints } from './axes/tick-marks.ts';
import { readForest } from './forest/read-forest.ts';
import { rowsOf } from './forest/rows.ts';
import { findBars } from './marks/bars.ts';
import { findBoxes } from './marks/boxes.ts';
import { type KeyEntry, readKey } from './marks/key.ts';
import { findLines } from './marks/lines.ts';
import { entriesFor, namesBeside } from './marks/names.ts';
import { findPoints } from './marks/points.ts';
import { withAxis } from './marks/second-axis.ts';
import { intoSeries, isOneKind } from './marks/slots.ts';
import { hasTracks } from './marks/tangle.ts';
import { along, type Found, type Plot, runsOf } from './plot.ts';
import type { Text } from './seeing/texts.ts';
import { snapSeries } from './vector/snap.ts';

/** How far the network misplaces a mark, in working pixels. */
const MARK_ERROR = 1;
/** Programs round the places that they write into a PDF. */
const PATH_ERROR = 0.05;

export function readPlot(plot: Plot): DrawnChart {
  const { kind, box, horizontal, sight } = plot;
  const { y, y2 } = valueAxes(plot);
  const columns = kind === 'bar' ? findBars(plot, y.axis) : kind === 'box' ? findBoxes(plot) : undefined;
  const places = runsOf(columns ?? [], ({ mark }) => along(plot, mark.at), 1).map(([{ mark }]) => along(plot, mark.at));
  const positionsAmong = (texts: Text[]) =>
    positionAxis({ ...plot, texts, ...plot.foot }, places, columns && isOneKind(columns, places.length));
  let x = positionsAmong(plot.texts);
  const precisionAt = (error: number) => Math.hypot(error, y.error, x.error) / (horizontal ? width(box) : height(box));
  const chart = { kind, box, horizontal, x: x.axis, y: y.axis, precision: precisionAt(MARK_ERROR) };
  if (kind === 'forest') {
    const drawn = readForest(plot, rowsOf(plot.texts), y.axis);
    const isPrinted = drawn.some(({ marks }) => marks.some(({ printed }) => printed));
    return { ...chart, source: isPrinted ? 'printed' : 'pixels', x: { ...x.axis, ticks: [] }, drawn };
  }
  const taken = [...x.texts, ...y.texts, ...(y2?.texts ?? [])];
  const key = readKey(plot, taken);
  // A key under the plot may have been taken for the axis's title.
  const isEntry = ({ box: own }: Text) => key.some((entry) => collide(entry.box, own, 2));
  if (x.texts.some(isEntry)) x = positionsAmong(plot.texts.filter((text) => !isEntry(text)));
  const found = columns
    ? intoSeries(plot, columns, x.axis, key)
    : kind === 'line'
      ? findLines(plot, key, x.axis)
      : findPoints(plot, key, x.axis.scale === 'category', taken);
  if (!found) return readPlot({ ...plot, kind: 'scatter', isUnclear: false });
  if (kind === 'line') x = { ...x, axis: underPoints(x.axis, found) };
  const isDrawn = plot.drawing && y.axis.ticks.length && y.isExact;
  const { series, error } =
    plot.drawing && isDrawn ? snapSeries(plot, plot.drawing, found, key) : { series: found, error: Infinity };
  const doubt = hasTracks(plot)
    ? 'The plot shows tracks, and no series.'
    : plot.isUnclear && !(kind === 'line' && error < Infinity) && 'It is not clear what kind of plot this is.';
  const drawn = named(plot, series, key).map((one) => (doubt ? { ...one, doubt } : one));
  const isVector = error < Infinity && x.isExact && (y2?.isExact ?? true);
  return {
    ...chart,
    x: x.axis,
    ...(isVector ? { source: 'vector', precision: precisionAt(Math.max(error, PATH_ERROR)) } : { source: 'pixels' }),
    ...(y2 ? { y2: y2.axis, drawn: drawn.map((one) => withAxis(one, [y, y2], sight)) } : { drawn }),
  };
}

/** In the key's order. */
function named(plot: Plot, series: Found[], key: KeyEntry[]): DrawnSeries[] {
  const entries = entriesFor(series, key);
  const beside = plot.kind === 'line' && !key.length ? namesBeside(plot, series) : [];
  const rank = (i: number) => (entries[i] ? key.indexOf(entries[i]) : key.length);
  const missing = series.length && key.length > 1 ? key.filter((entry) => !entries.includes(entry)) : [];
  const found = [...series.keys()]
    .sort((a, b) => rank(a) - rank(b))
    .map((i) => {
      const { marks, doubt, name } = series[i];
      return { name: name ?? entries[i]?.name ?? beside.at(i) ?? null, marks, ...(doubt && { doubt }) };
    });
  return [
    ...found,
    ...missing.map(({ name }) => ({ name, marks: [], doubt: 'The key lists series whose marks were not found.' })),
  ];
}
