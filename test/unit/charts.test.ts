import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Box, compose, type Point, quadOf, TURNS } from '../../src/core/geometry.ts';
import type { ChartAxis, DrawnChart } from '../../src/record/chart.ts';
import { addMark, addTick, blankChart, editTick, moveMark } from '../../src/record/charts/edits.ts';
import { mapChart } from '../../src/record/charts/places.ts';
import { withValues } from '../../src/record/charts/values.ts';
import { calibrate } from '../../src/stages/charts/axes/calibrate.ts';
import { evenNames } from '../../src/stages/charts/axes/even-names.ts';
import { parseFactor, parseLabels, unitOf } from '../../src/stages/charts/axes/numbers.ts';
import { rowsOf } from '../../src/stages/charts/forest/rows.ts';
import { untangle } from '../../src/stages/charts/marks/crossings.ts';
import type { Trace } from '../../src/stages/charts/marks/trace.ts';
import type { Text } from '../../src/stages/charts/seeing/texts.ts';
import { bandOfQuad } from '../../src/stages/text/band.ts';

const evenly = (values: number[]) => values.map((value, i) => ({ place: 40 * i, value }));
const valuesOf = (values: number[], breaks: number[] = []) =>
  calibrate(evenly(values), breaks)?.readings.map(({ value }) => value);

describe('tick labels', () => {
  test.each<[string[], (number | null)[]]>([
    [
      ['−0.5', '0', '.5', '1.0'],
      [-0.5, 0, 0.5, 1],
    ],
    [
      ['0,25', '0,5', '1,000'],
      [0.25, 0.5, 1],
    ],
    [
      ['500', '1,000', '10 000'],
      [500, 1000, 10000],
    ],
    [
      ['0%', '50 %', '2k'],
      [0, 50, 2000],
    ],
    [
      ['10⁻²', '10⁰', '2×10³', '2⁴', '1.5E+03'],
      [0.01, 1, 2000, 16, 1500],
    ],
    [
      ['100', '101', '102', '103'],
      [1, 10, 100, 1000],
    ],
    [
      ['99', '100', '101', '102', '98'],
      [99, 100, 101, 102, 98],
    ],
    [
      ['0', '500', '1000', '1500'],
      [0, 500, 1000, 1500],
    ],
    [
      ['1000', '1010', '1020', '1030'],
      [1000, 1010, 1020, 1030],
    ],
    [
      ['O', '05', '1.0'],
      [0, 0.5, 1],
    ],
    [
      ['WT', '5-10', ''],
      [null, null, null],
    ],
  ])('%j', (labels, values) => expect(parseLabels(labels)).toEqual(values));

  test('a factor and a unit', () => {
    expect(['×10⁴', 'x 10-3', '1e6', '10'].map(parseFactor)).toEqual([1e4, 1e-3, 1e6, null]);
    expect([unitOf('Dose (µM)', []), unitOf('I [a.u.]', []), unitOf(null, ['5%']), unitOf('Age', [])]).toEqual([
      'µM',
      'a.u.',
      '%',
      null,
    ]);
  });
});

describe('calibration', () => {
  test('one misread label never bends a scale', async () => {
    const cases = [fc.integer({ min: 6, max: 10 }), fc.nat(), fc.integer({ min: 1, max: 50 }), fc.nat(999)] as const;
    await fc.assert(
      fc.property(...cases, (count, which, step, misread) => {
        const truth = Array.from({ length: count }, (_, i) => i * step);
        const fit = calibrate(evenly(truth.with(which % count, misread + 0.5 * step + 0.01)), []);
        expect(fit?.scale).toBe('linear');
        for (const { place, value } of fit?.readings ?? [])
          expect(Math.abs(value / step - place / 40)).toBeLessThan(0.1);
      }),
    );
  });

  test('logarithmic and reversed axes', () => {
    expect(calibrate(evenly([0.1, 1, 10, 100]), [])?.scale).toBe('log');
    expect(valuesOf([30, 20, 10, 0])).toEqual([30, 20, 10, 0]);
  });

  test('minus signs that were not read are put back', () =>
    expect(valuesOf([4, 2, 0, 2, 4])).toEqual([-4, -2, 0, 2, 4]));

  test('labels that agree on nothing give no scale', () => expect(valuesOf([3, 50, 7, 21, 400])).toBeUndefined());

  test('two labels make a scale only if an axis could have them', () => {
    expect(
      [
        [0, 50],
        [7, 10],
        [10, 100],
      ].map((values) => calibrate(evenly(values), [])?.scale),
    ).toEqual(['linear', undefined, 'log']);
  });

  test('each side of a break has its own scale', () => {
    expect(calibrate(evenly([0, 5, 10, 100, 200]), [100])).toMatchObject({ breaks: [100], readings: { length: 5 } });
  });
});

describe('names that nearly touch', () => {
  /** Each name is centred on its place, with 5 for each character or space. */
  const wordsOf = (names: string[], pitch: number) =>
    names.flatMap((name, i) =>
      [...name.matchAll(/\S+/g)].map(({ 0: text, index }) => {
        const left = i * pitch + 5 * (index - name.length / 2);
        const box: Box = [left, 0, left + 5 * text.length, 10];
        return { text, box, ...bandOfQuad(quadOf(box)) } as Text;
      }),
    );

  test.each([
    [['Mixing phase', 'Laying phase', 'Rolling now'], 65],
    [['No virus', 'Virus and cells', 'Cells only', 'Wild type mice'], 68],
    [['Jan-08', 'Feb-08', 'Mar-08', 'Apr-08'], 35],
  ])('%j are parted under their marks', (names, pitch) => {
    const marks = names.map((_, i) => i * pitch);
    expect(evenNames(wordsOf(names, pitch), marks)?.map(({ text }) => text)).toEqual(names);
  });
});

describe('lines that look alike', () => {
  const traceOf = (level: (x: number) => number): Trace => ({
    points: Array.from({ length: 101 }, (_, i) => [2 * i, level(2 * i)]),
    style: [0],
    seen: 1,
    guessed: 0,
  });

  test('go straight on where they cross', () => {
    const traces = [traceOf((x) => Math.min(x, 200 - x)), traceOf((x) => Math.max(x, 200 - x))];
    expect(untangle(traces).size).toBe(0);
    expect(traces.map(({ points }) => points[100][1])).toEqual([200, 0]);
  });

  test('are in doubt where they run together and part again', () => {
    const apart = (x: number) => Math.max(0, Math.abs(x - 100) - 40);
    expect(untangle([traceOf(apart), traceOf((x) => -apart(x))]).size).toBe(2);
  });
});

describe('values', () => {
  const axis = (ticks: [Point, number][]): ChartAxis => ({
    title: null,
    unit: null,
    scale: 'linear',
    ticks: ticks.map(([at, value]) => ({ at, label: String(value), value })),
  });
  const chart: DrawnChart = {
    ...blankChart([0, 0, 100, 100]),
    x: axis([
      [[0, 100], 0],
      [[100, 100], 10],
    ]),
    y: axis([
      [[0, 100], 0],
      [[0, 0], 200],
    ]),
    drawn: [{ name: 'WT', marks: [{ at: [31.234, 79.123], high: { at: [31.234, 70] } }] }],
  };
  const pointsIn = (drawn: DrawnChart) => withValues(drawn).series.flatMap(({ points }) => points);

  test('have no more digits than the precision allows', () => {
    expect(pointsIn(chart)).toEqual([{ x: 3.12, y: 42, high: 60 }]);
    expect(pointsIn({ ...chart, precision: 0.0001 })).toEqual([{ x: 3.123, y: 41.75, high: 60 }]);
  });

  test.each([90, 180, 270] as const)('are the same in a figure turned by %i degrees', (turn) => {
    const precise = { ...chart, precision: 0.002 };
    expect(pointsIn(mapChart(compose([2, 0, 0, 2, 7, 9], TURNS[turn]), precise))).toEqual(pointsIn(precise));
  });

  test('on a reversed axis, the upper end is the low one', () => {
    expect(
      pointsIn({
        ...chart,
        y: axis([
          [[0, 100], 200],
          [[0, 0], 0],
        ]),
      }),
    ).toEqual([{ x: 3.12, y: 158, low: 140 }]);
  });

  test('are withheld beyond a break, with the reason', () => {
    const y = {
      ...axis([
        [[0, 100], 0],
        [[0, 90], 5],
      ]),
      breaks: [{ at: [0, 85] as Point }],
    };
    expect(withValues({ ...chart, y })).toMatchObject({
      series: [],
      problems: [expect.stringContaining('broken axis')],
    });
  });

  test('a stacked segment follows the one below it', () => {
    const marks = [{ at: [50, 80] as Point }, { at: [50, 50] as Point, base: { at: [50, 80] as Point } }];
    const stacked = { ...chart, drawn: marks.map((mark) => ({ name: null, marks: [mark] })) };
    expect(pointsIn(stacked).map(({ y }) => y)).toEqual([40, 60]);
    expect(pointsIn(moveMark(0, 0, null, [50, 70])(stacked)).map(({ y }) => y)).toEqual([60, 40]);
  });

  test('come from a calibration by hand', () => {
    const edits = [
      addMark(0, [50, 25], ([x]) => x),
      ...(
        [
          ['x', [0, 99], 0],
          ['x', [100, 101], 8],
          ['y', [1, 100], 0],
          ['y', [0, 0], 40],
        ] as const
      ).flatMap(([name, [x, y], value], i) => [addTick(name, [x, y]), editTick(name, i % 2, { value })]),
    ];
    expect(pointsIn(edits.reduce((made, edit) => edit(made), blankChart([0, 0, 100, 100])))).toEqual([{ x: 4, y: 30 }]);
  });
});

test.each([
  ['1.67 [1.04, 2.68]', [1.67, 1.04, 2.68]],
  ['−0.67 (−0.96, −0.38)', [-0.67, -0.96, -0.38]],
  ['0.85 (0.70–1.03)', [0.85, 0.7, 1.03]],
  ['-2.1 (-3.0 to -1.2)', [-2.1, -3, -1.2]],
  ['0,85 [0,70; 1,03]', [0.85, 0.7, 1.03]],
  ['0·85 (0·70–1·03)', [0.85, 0.7, 1.03]],
  ['0.51 (0. 20, 1. 13)', [0.51, 0.2, 1.13]],
  ['1.250 0.800 1.953', [1.25, 0.8, 1.953]],
])('a forest plot prints %s', (text, [y, low, high]) => {
  const [row] = rowsOf([{ text, quad: quadOf([0, 0, 90, 10]), confidence: 1, source: 'pdf', words: [] }]);
  expect(row.estimate).toEqual({ y, low, high });
});
