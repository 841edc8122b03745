/** Reads one plot: its axes, its marks and their names. */
import { height, width } from '../../core/geometry.ts';
import type { ChartAxis, DrawnChart, DrawnSeries } from '../../record/chart.ts';
import { readAxes } from './axes/read-axes.ts';
import { readForest } from './forest/read-forest.ts';
import { rowsOf } from './forest/rows.ts';
import { findBars } from './marks/bars.ts';
import { findBoxes } from './marks/boxes.ts';
import { type KeyEntry, readKey } from './marks/key.ts';
import { findLines } from './marks/lines.ts';
import { entriesFor, namesBeside } from './marks/names.ts';
import { findPoints } from './marks/points.ts';
import { withAxis } from './marks/second-axis.ts';
import { intoSeries } from './marks/slots.ts';
import type { Found, Plot } from './plot.ts';
import { snapSeries } from './vector/snap.ts';

/** How far the network misplaces a mark, in working pixels. */
const MARK_ERROR = 1;
/** Programs round the places that they write into a PDF. */
const PATH_ERROR = 0.05;

export function readPlot(plot: Plot): DrawnChart {
  const { kind, box, horizontal, sight } = plot;
  const { x, y, y2 } = readAxes(plot);
  const precisionAt = (error: number) => Math.hypot(error, y.error, x.error) / (horizontal ? width(box) : height(box));
  const chart = { kind, box, horizontal, x: x.axis, y: y.axis, precision: precisionAt(MARK_ERROR) };
  if (kind === 'forest') {
    const drawn = readForest(plot, rowsOf(plot.texts), y.axis);
    const isPrinted = drawn.some(({ marks }) => marks.some(({ printed }) => printed));
    return { ...chart, source: isPrinted ? 'printed' : 'pixels', x: { ...x.axis, ticks: [] }, drawn };
  }
  const key = readKey(plot, [...x.texts, ...y.texts, ...(y2?.texts ?? [])]);
  const found = findSeries(plot, key, x.axis, y.axis);
  const isDrawn = plot.drawing && y.axis.ticks.length && y.isExact;
  const { series, error } =
    plot.drawing && isDrawn ? snapSeries(plot, plot.drawing, found, key) : { series: found, error: Infinity };
  const drawn = named(plot, series, key);
  const isVector = error < Infinity && x.isExact && (y2?.isExact ?? true);
  return {
    ...chart,
    ...(isVector ? { source: 'vector', precision: precisionAt(Math.max(error, PATH_ERROR)) } : { source: 'pixels' }),
    ...(y2 ? { y2: y2.axis, drawn: drawn.map((one) => withAxis(one, [y, y2], sight)) } : { drawn }),
  };
}

function findSeries(plot: Plot, key: KeyEntry[], x: ChartAxis, y: ChartAxis): Found[] {
  if (plot.kind === 'line') return findLines(plot, key, x);
  if (plot.kind === 'scatter') return findPoints(plot, key, x.scale === 'category');
  const ticks = x.ticks.map(({ at }) => at);
  return intoSeries(plot, plot.kind === 'bar' ? findBars(plot, y, key.length > 1) : findBoxes(plot), ticks, key);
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
