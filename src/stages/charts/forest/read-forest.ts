/** Forest plots. Printed numbers outrank the marks, once the marks or the numbers' own symmetry bear them out. */
import { least } from '../../../core/collections.ts';
import { type Point, width } from '../../../core/geometry.ts';
import { fitLine, inLine } from '../../../core/line-fit.ts';
import type { ChartAxis, ChartMark, DrawnSeries } from '../../../record/chart.ts';
import { scaleOf } from '../../../record/charts/scale.ts';
import { asMark, styled } from '../marks/points.ts';
import { addWhiskers } from '../marks/whiskers.ts';
import { type Plot, spotsIn } from '../plot.ts';
import { apart } from '../seeing/spots.ts';
import type { Estimate, Row } from './rows.ts';

const MARKER_SCORE = 0.2;
/** In working pixels. */
const [IN_ROW, AGREEMENT] = [4, 3];
const POOLED = /^(sub-?total|overall|total|pooled|summary|combined)/i;
const STATISTICS = /^\W*(total events|heterogeneity|test for|note|p\s*[=<>])|\bI-squared/i;

export function readForest(plot: Plot, rows: Row[], axis: ChartAxis): DrawnSeries[] {
  const markers = styled(plot, apart(spotsIn(plot, 'marker', MARKER_SCORE), [Infinity, IN_ROW])).map(asMark);
  addWhiskers(plot, markers);
  const markOf = ({ level }: Row) => markers.find(({ mark }) => Math.abs(mark.at[1] - level) <= IN_ROW)?.mark;
  const printed = rows.flatMap((row) => (row.estimate ? { ...row, estimate: row.estimate, mark: markOf(row) } : []));
  if (printed.length < 2) {
    const marks = markers.map(({ mark }) => {
      const row = least(rows, ({ level }) => (Math.abs(level - mark.at[1]) <= IN_ROW ? 0 : Infinity));
      return { ...mark, label: row && labelOf(row, plot) };
    });
    return [{ name: null, marks: marks.sort((a, b) => a.at[1] - b.at[1]) }];
  }

  const placeOf = placer(printed, axis);
  const groups: DrawnSeries[] = [{ name: null, marks: [] }];
  const doubted: ChartMark[] = [];
  let heading: string | null = null;
  for (const row of rows) {
    const label = labelOf(row, plot);
    if (!row.estimate) {
      const isHeading = label && !STATISTICS.test(label) && row.cells.length === 1;
      if (isHeading) heading = label;
      continue;
    }
    // A heading above the first row is a group's only if there are others.
    if (heading || (/^(overall|total)/i.test(label) && groups.length > 2)) groups.push({ name: heading, marks: [] });
    heading = null;
    const mark = markOf(row);
    const estimate = checked(row.estimate, row.step, mark && placeOf ? (y) => Math.abs(placeOf(y) - mark.at[0]) : null);
    const at = (value: number): Point => {
      const x = placeOf?.(value) ?? NaN;
      return [
        Math.min(Math.max(Number.isNaN(x) ? (mark?.at[0] ?? 0) : x, plot.box[0] - 8), plot.box[2] + 8),
        row.level,
      ];
    };
    if (!estimate) doubted.push({ ...(mark ?? { at: at(row.estimate.y) }), label });
    else {
      const ends = placeOf && { low: { at: at(estimate.low) }, high: { at: at(estimate.high) } };
      groups[groups.length - 1].marks.push({ at: at(estimate.y), ...ends, label, printed: estimate });
    }
  }
  const series = groups.filter(({ marks }) => marks.length);
  if (series.length === 1) series[0].name = null;
  const doubt = 'The numbers printed in some rows do not agree with their marks.';
  return doubted.length ? [...series, { name: null, marks: doubted, doubt }] : series;
}

/** The first column, with the year if that stands in the second. */
function labelOf({ cells }: Row, { box }: Plot): string {
  const [first, second] = [cells[0], cells.at(1)];
  if (first.box[0] > box[0] + 0.25 * width(box) || !/\p{L}/u.test(first.text)) return '';
  if (POOLED.test(first.text)) return first.text.replace(/\s*\((?!\d\d ?%).*$/, '');
  const isYear = second && /^(19|20)\d\d[a-z]?$/.test(second.text) && !/(19|20)\d\d/.test(first.text);
  return isYear ? `${first.text} ${second.text}` : first.text;
}

/** From a value to its place across the plot: by the line that most rows' marks lie on, or else by the axis. */
function placer(rows: { estimate: Estimate; mark?: ChartMark }[], axis: ChartAxis): ((y: number) => number) | null {
  const pairs = rows.flatMap(({ estimate, mark }): Point[] => (mark ? [[estimate.y, mark.at[0]]] : []));
  const ticks = scaleOf(axis)
    ? axis.ticks.flatMap(({ value, at }): Point[] => (value === null ? [] : [[value, at[0]]]))
    : [];
  const fits = [(y: number) => y, Math.log].map((bend) => {
    const points = [...pairs, ...ticks].map(([y, x]): Point => [bend(y), x]).filter(([y]) => Number.isFinite(y));
    const agreeing = inLine(points.slice(-80), (point) => point, AGREEMENT);
    return { bend, count: agreeing.length, fit: fitLine(agreeing) };
  });
  const { bend, count, fit } = fits[1].count > fits[0].count ? fits[1] : fits[0];
  return fit && count >= Math.max(3, (pairs.length + ticks.length) / 2)
    ? (y) => fit.offset + fit.slope * bend(y)
    : null;
}

/** The numbers as they were read or with a lost minus sign put back, if there is reason to believe them. */
function checked(read: Estimate, step: number, missOf: ((y: number) => number) | null): Estimate | undefined {
  const [y, low, high] = [read.y, read.low, read.high].map(Math.abs);
  const readings = [read, { y, low: -low, high }, { y: -y, low: -low, high }, { y: -y, low: -low, high: -high }].filter(
    (one) => one.low <= one.y && one.y <= one.high,
  );
  const isMarked = (one: Estimate) => missOf !== null && missOf(one.y) <= AGREEMENT;
  return (
    readings.find((one) => isSymmetric(one, step) && isMarked(one)) ??
    readings.find(
      (one) =>
        (isSymmetric(one, step) && !(missOf && missOf(one.y) > 4 * AGREEMENT && one !== read)) ||
        (one === read && isMarked(one)),
    )
  );
}

/** Most intervals lie evenly about their estimate or its logarithm, which a misread digit spoils. */
function isSymmetric({ y, low, high }: Estimate, step: number): boolean {
  const half = step / 2;
  const isEvenRatio =
    low >= 0 && (y - half) ** 2 <= (low + half) * (high + half) && (y + half) ** 2 >= (low - half) * (high - half);
  return isEvenRatio || Math.abs(low + high - 2 * y) <= 2.01 * step;
}
