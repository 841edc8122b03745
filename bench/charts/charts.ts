/** Scores the vector charts of labels.csv: node bench/charts/charts.ts RESULTS */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { least } from '../../src/core/collections.ts';
import { area, containsPoint, type Point } from '../../src/core/geometry.ts';
import type { ChartAxis } from '../../src/record/chart.ts';
import { scaleOf } from '../../src/record/charts/scale.ts';
import type { DocumentRecord } from '../../src/record/schema.ts';
import { Mean, Tallies } from '../accuracy/tally.ts';
import { printTable, readCsv } from '../support.ts';

/** A point in the plot, and two ticks of each numbered axis. Places are in points, from the page's top left. */
type Label = Record<'file' | 'kind', string> &
  Record<'across' | 'up', 'linear' | 'log' | null> &
  Record<'page' | 'x' | 'y' | `${'left' | 'right' | 'lower' | 'upper'}${'' | 'Value'}`, number>;

/** In points: the labels' places are good to about two. */
const SLACK = 3;

function isCalibrated(axis: ChartAxis | undefined, label: Label): boolean {
  const scale = axis && scaleOf(axis);
  if (!scale) return true;
  const { x, y, across, up, ...ticks } = label;
  return (
    axis.scale === (scale.direction ? up : across) &&
    (scale.direction ? (['lower', 'upper'] as const) : (['left', 'right'] as const)).every((name) => {
      const at: Point = scale.direction ? [x, ticks[name]] : [ticks[name], y];
      const value = scale.valueAt(at);
      return value === null || Math.abs(value - ticks[`${name}Value`]) <= scale.change(at, SLACK);
    })
  );
}

const [results] = process.argv.slice(2);
const shares = new Tallies(Mean);
for (const [file, labels] of Map.groupBy(readCsv<Label>('bench/charts/labels.csv'), ({ file }) => file)) {
  const { figures } = JSON.parse(readFileSync(join(results, `${file}.json`), 'utf8')) as DocumentRecord;
  for (const label of labels) {
    const charts = figures
      .filter(({ page }) => page === label.page)
      .flatMap(({ panels }) => panels.flatMap(({ charts = [] }) => charts));
    const chart = least(charts, ({ box }) => (containsPoint(box, [label.x, label.y]) ? area(box) : Infinity));
    const check = (measure: string, isRight: boolean) => {
      shares.of(measure).add(isRight);
      if (!isRight)
        console.error(measure, file, label.page, label.x, label.y, chart?.problems.join(' ') ?? 'No plot was found.');
    };
    check('giveValues', Boolean(chart?.series.length));
    if (!chart?.series.length) continue;
    check(
      'calibrated',
      [chart.x, chart.y].every((axis) => isCalibrated(axis, label)),
    );
    check('kind', chart.kind === label.kind);
    shares.of('fromPaths').add(chart.source === 'vector');
  }
}
printTable({
  [results]: Object.fromEntries([...shares.byName].map(([name, { value, count }]) => [`${name} (${count})`, value])),
});
