import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Point } from '../../src/core/geometry.ts';
import type { Chart, ChartPoint } from '../../src/record/chart.ts';
import { passing } from '../../src/stages/charts/marks/polyline.ts';
import * as drawn from '../fixtures/charts.ts';
import { toPdf } from '../fixtures/paper.ts';
import { analyse, useApp } from './harness.ts';
import { button, download, drag, expectAccessible, expectCards, link, openSaved } from './workbench.ts';

const app = useApp();
const PAGES = {
  bars: drawn.barChart,
  dots: drawn.logScatter,
  survival: drawn.survivalCurve,
  boxes: drawn.boxPlot,
  forest: drawn.forestPlot,
  lying: drawn.barsOnTheirSide,
  histogram: drawn.histogram,
  twoAxes: drawn.twoValueAxes,
  stacked: drawn.stackedPlots,
  unlabelled: () => drawn.barChart(['', '', '', '', '', 'max']),
};
type Name = keyof typeof PAGES;
const NAMES = Object.keys(PAGES) as Name[];

let run: Awaited<ReturnType<typeof analyse>>;
beforeAll(async () => {
  const pdf = await toPdf(...NAMES.map((name, i) => drawn.asFigure(PAGES[name](), i + 1)));
  const pictures = await Promise.all(NAMES.map(async (name) => [`${name}.jpg`, await drawn.asPicture(PAGES[name]())]));
  run = await analyse({ 'paper.pdf': pdf, ...Object.fromEntries(pictures) }, '--format', 'data');
});

function chartsOf(name: Name, source: string): Chart[] {
  const figure =
    source === 'vector' ? run.records['paper.pdf'].figures[NAMES.indexOf(name)] : run.records[`${name}.jpg`].figures[0];
  return figure.panels.flatMap(({ charts = [] }) => charts);
}

function chartOf(name: Name, source: string): Chart {
  const charts = chartsOf(name, source);
  expect(charts).toHaveLength(1);
  return charts[0];
}

// The tolerance is a share of the axis.
describe.each([
  ['vector', 0.0005],
  ['pixels', 0.015],
])('from %s', (source, tolerance) => {
  const near = (value: number, range = 100) =>
    expect.toSatisfy((got: number) => Math.abs(got - value) <= tolerance * range);

  it('reads grouped bars with their names and error bars, and no band behind them', () => {
    expect(chartOf('bars', source)).toMatchObject({
      kind: 'bar',
      source,
      x: { title: 'Dose', scale: 'category' },
      series: Object.entries(drawn.BARS).map(([name, values]) => ({
        name,
        points: values.map((y, i) => ({ x: drawn.DOSES[i], y: near(y), high: near(y + drawn.BAR_ERROR) })),
      })),
    });
  });

  it('reads points on a logarithmic axis, and takes no colour bar for a second one', () => {
    const chart = chartOf('dots', source);
    expect(chart).toMatchObject({ kind: 'scatter', source, x: { title: 'Time (h)', unit: 'h' }, y: { scale: 'log' } });
    expect(chart.series.map(({ points }) => points.map(({ x, y }) => [x, Math.log10(y)]))).toEqual([
      drawn.DOTS.map(([x, y]) => [near(x, 10), near(Math.log10(y), 3)]),
    ]);
  });

  it('reads bars on their side', () => {
    expect(chartOf('lying', source)).toMatchObject({
      kind: 'bar',
      horizontal: true,
      y: { title: 'Viability (%)' },
      series: [{ points: drawn.BARS.Wild.map((y, i) => ({ x: drawn.DOSES[i], y: near(y) })) }],
    });
  });

  it("places a histogram's bars between its labels, and multiplies by its axis's factor", () => {
    expect(chartOf('histogram', source)).toMatchObject({
      kind: 'bar',
      x: { scale: 'linear' },
      series: [{ points: drawn.COUNTS.map((count, i) => ({ x: near(2.5 + 5 * i, 50), y: near(1000 * count, 5000) })) }],
    });
  });

  /** A traced line may have more points than its corners, so the two are compared all along. */
  const courseOf = (name: keyof typeof drawn.COURSES) => {
    const course = drawn.COURSES[name].map((y, i): Point => [10 * i, y]);
    const isOn = (line: Point[]) => (at: Point) =>
      Math.abs((passing(line, at[0], 40 * tolerance)?.[1] ?? NaN) - at[1]) <=
      tolerance * (name === 'Weight' ? 150 : 7.5);
    return {
      points: expect.toSatisfy((points: ChartPoint[]) => {
        const given = points.map(({ x, y }): Point => [Number(x), y]);
        return given.every(isOn(course)) && course.every(isOn(given));
      }),
    };
  };

  it('reads each series against the axis that its name points to', () => {
    const { series } = chartOf('twoAxes', source);
    expect(series.toSorted((a, b) => Number('axis' in a) - Number('axis' in b))).toEqual([
      { name: 'Weight', ...courseOf('Weight') },
      { name: 'Glucose', axis: 'y2', ...courseOf('Glucose') },
    ]);
  });

  it('reads a plot against the labels of the one below it', () => {
    expect(chartsOf('stacked', source)).toMatchObject([
      { series: [courseOf('Weight')] },
      { series: [courseOf('Glucose')] },
    ]);
  });

  it('follows the steps of a survival curve', () => {
    const chart = chartOf('survival', source);
    expect(chart).toMatchObject({ kind: 'line', source, series: { length: 1 } });
    for (const [day, share] of drawn.DEATHS)
      expect(chart.series[0].points).toContainEqual({ x: near(day, 40), y: near(share, 1) });
  });

  it('reads boxes', () => {
    const points = drawn.BOXES.map((box) => box.map((value) => near(value)));
    expect(chartOf('boxes', source)).toMatchObject({
      kind: 'box',
      source,
      series: [{ points: points.map(([min, q1, y, q3, max], i) => ({ x: drawn.DOSES[i], min, q1, y, q3, max })) }],
    });
  });

  it("takes a forest plot's printed numbers", () => {
    expect(chartOf('forest', source)).toMatchObject({
      kind: 'forest',
      source: 'printed',
      series: [{ points: drawn.STUDIES.map(([x, y, low, high]) => ({ x, y, low, high })) }],
    });
  });

  it('gives no values without a scale, and says why', () => {
    expect(chartOf('unlabelled', source)).toMatchObject({
      series: [],
      problems: [expect.stringContaining('could not be calibrated')],
    });
  });
});

it('writes one table for the batch', () => {
  const { data } = Papa.parse(readFileSync(join(run.out, 'all.data.csv'), 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  const panels = Object.values(run.records).flatMap(({ figures }) => figures.flatMap(({ panels }) => panels));
  expect(data).toHaveLength(
    panels.flatMap(({ charts = [] }) => charts.flatMap(({ series }) => series.flatMap(({ points }) => points))).length,
  );
  expect(data).toContainEqual(
    expect.objectContaining({
      document: 'paper.pdf',
      series: 'Wild',
      x_title: 'Dose',
      x: 'Low',
      y: '64.1',
      high: '71.1',
      source: 'vector',
    }),
  );
});

it('shows, corrects and copies the values in the page', async () => {
  const page = await openSaved(await app.newPage({ permissions: ['clipboard-read', 'clipboard-write'] }), app.url());
  await page.getByRole('combobox', { name: 'Kind of chart' }).selectOption('bar');
  await expectCards(page, 'Figure 2');
  await link(page, 'Figure 2').click();
  await link(page, 'Chart values').click();
  const value = async () =>
    Number(
      await page
        .locator('.chart-table td')
        .first()
        .evaluate((cell) => cell.querySelector('input')?.value ?? cell.textContent),
    );
  const before = await value();
  await drag(page.getByRole('button', { name: /, point 1$/ }).first(), [0.5, 0.5], [0.5, -3]);
  await expect.poll(value).toBeGreaterThan(before);
  await button(page, 'Undo').click();
  await expect.poll(value).toBe(before);

  await page.getByRole('textbox', { name: 'Name of the series' }).fill('=Treated');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: '=Treated, point 1', exact: true }).waitFor();
  await page.reload();
  await button(page, 'Copy values').click();
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`\tbar\t"'=Treated"\t`);
  expect(String((await download(page, button(page, 'Download the values'))).bytes)).toContain(`,${before},`);
  await expectAccessible(page, 1280);
});
