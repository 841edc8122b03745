/** A group's scores and learning curves as SVG, with a facet for each measure. */
import { scaleLinear } from 'd3-scale';
import type { Curve, Row } from './comparison.ts';
import { measureNames, scoredOf } from './table.ts';

/** Paul Tol's bright scheme, which colour-blind readers can tell apart. */
const COLOURS = ['#4477aa', '#ee6677', '#228833', '#ccbb44', '#66ccee', '#aa3377', '#bbbbbb'];
const WIDTH = 880;
const LINE = 22;
const CHARACTER = 6.6;
const CURVES = { height: 200, left: 44, right: 18 };

const colourOf = (index: number): string => COLOURS[index % COLOURS.length];

const text = (x: number, y: number, words: string | number, attributes = ''): string =>
  `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;
const title = (x: number, words: string): string => text(x, LINE / 2, words, 'font-weight="bold"');

const svg = (height: number, parts: string[]): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="12"
dominant-baseline="central">\n<rect width="100%" height="100%" fill="white"/>\n${parts.join('\n')}\n</svg>\n`;

/** A bar from 0 to 1 for each method and measure. */
export function drawScores(rows: Row[]): string {
  const [scored, names] = [scoredOf(rows), measureNames(rows)];
  const left = LINE + CHARACTER * Math.max(...scored.map(({ method }) => method.length));
  const facet = (WIDTH - left) / names.length;
  const bar = (x: number, y: number, share: number, fill: string): string =>
    `<rect x="${x}" y="${y - 7}" width="${(share * (facet - 2 * LINE)).toFixed(1)}" height="14" fill="${fill}"/>`;
  const lines = scored.flatMap(({ method, measures }, row) => {
    const y = LINE * (row + 1.5);
    const bars = names.map((name, column) => {
      const x = Math.round(left + facet * column);
      const value = text(x + facet - 2 * LINE + 4, y, measures[name].toFixed(2));
      return bar(x, y, 1, '#eee') + bar(x, y, measures[name], colourOf(column)) + value;
    });
    return [text(left - 8, y, method, 'text-anchor="end"'), ...bars];
  });
  return svg(LINE * (scored.length + 1.5), [...names.map((name, i) => title(left + facet * i, name)), ...lines]);
}

/** Each value against the training step, with a line for each run. */
export function drawCurves(curves: Curve[]): string {
  const all = curves.flatMap(({ points }) => points);
  const names = Object.keys(all[0]).filter((name) => name !== 'step');
  const facet = WIDTH / names.length;
  const bottom = LINE + CURVES.height;
  const facets = names.flatMap((name, column) => {
    const [left, right] = [facet * column + CURVES.left, facet * (column + 1) - CURVES.right];
    const axis = (of: string, range: number[]) =>
      scaleLinear([0, Math.max(...all.map((point) => point[of]))], range).nice(5);
    const [x, y] = [axis('step', [left, right]), axis(name, [bottom, LINE])];
    const line = (points: number[][], stroke: string): string =>
      `<polyline points="${points.flat().map(Math.round).join()}" fill="none" ${stroke}/>`;
    const level = (tick: number): string =>
      line(
        [left, right].map((end) => [end, y(tick)]),
        'stroke="#ddd"',
      ) + text(left - 6, y(tick), tick, 'text-anchor="end"');
    const run = ({ points }: Curve, index: number): string =>
      line(
        points.map((point) => [x(point.step), y(point[name])]),
        `stroke="${colourOf(index)}" stroke-width="2"`,
      );
    return [
      title(left, name),
      ...y.ticks(5).map(level),
      ...x.ticks(4).map((tick) => text(x(tick), bottom + 12, tick, 'text-anchor="middle"')),
      text((left + right) / 2, bottom + 30, 'training step', 'text-anchor="middle"'),
      ...curves.map(run),
    ];
  });
  const legend = curves.map(({ method }, index) => {
    const y = bottom + LINE * (index + 2.5);
    return `<path d="M${CURVES.left} ${y}h24" stroke="${colourOf(index)}" stroke-width="3"/>${text(CURVES.left + 32, y, method)}`;
  });
  return svg(bottom + LINE * (curves.length + 2.5), [...facets, ...legend]);
}
