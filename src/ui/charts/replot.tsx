import { boundsOf, type Point } from '../../core/geometry.ts';
import { type Chart, type ChartAxis, type ChartPoint, ENDS } from '../../record/chart.ts';
import { pointsOf } from '../../record/charts/values.ts';
import { colourAt } from '../map/colours.ts';
import { rectOf } from '../stage/shapes.ts';

const [WIDTH, HEIGHT] = [400, 190];
const FRAME = { left: 58, top: 10, right: 388, bottom: 168 };
const MOST_LABELS = 5;

interface Span {
  /** From 0 to 1. */
  shareOf: (value: ChartPoint['x']) => number;
  labels: NonNullable<ChartPoint['x']>[];
}

function numberSpan({ scale, ticks }: ChartAxis, values: number[]): Span {
  const bend = scale === 'log' ? Math.log10 : Number;
  const labels = ticks.flatMap(({ value }) => value ?? []);
  const bent = [...values, ...labels]
    .map(bend)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const [low, high] = [bent[0], bent[bent.length - 1]];
  return { shareOf: (value) => Math.max(0, (bend(Number(value)) - low) / (high - low) || 0), labels };
}

function categorySpan({ ticks }: ChartAxis, used: ChartPoint['x'][]): Span {
  const names = [...new Set([...ticks.map(({ label }) => label).filter((label) => used.includes(label)), ...used])];
  return { shareOf: (name) => (names.indexOf(name) + 0.5) / names.length, labels: names.map((name) => name ?? '') };
}

/** Drawn from the values alone, so that a wrong one shows beside the original. Stacked bars stand side by side. */
export function Replot({ chart }: { chart: Chart }) {
  const series = chart.drawn.map((drawn) => pointsOf(chart, drawn).filter((point) => point !== null));
  const valuesOn = (axis: 'y' | 'y2') =>
    series.flatMap((points, i) =>
      (chart.drawn[i].axis ?? 'y') === axis
        ? points.flatMap((point) => [point.y, ...ENDS.flatMap((end) => point[end] ?? [])])
        : [],
    );
  const xs = series.flat().map(({ x }) => x);
  if (!xs.length) return null;
  const x = chart.x.scale === 'category' ? categorySpan(chart.x, xs) : numberSpan(chart.x, xs.map(Number));
  const spans = { y: numberSpan(chart.y, valuesOn('y')), y2: numberSpan(chart.y2 ?? chart.y, valuesOn('y2')) };
  const place = (u: number, v: number): Point => {
    const [across, up] = chart.horizontal ? [v, 1 - u] : [u, v];
    return [FRAME.left + across * (FRAME.right - FRAME.left), FRAME.bottom + up * (FRAME.top - FRAME.bottom)];
  };
  const slot = chart.kind === 'bar' || chart.kind === 'box' ? 0.8 / new Set(xs).size / series.length : 0;
  const [below, beside] = chart.horizontal ? [spans.y, x] : [x, spans.y];
  const few = ({ labels }: Span) => labels.filter((_, i) => i % Math.ceil(labels.length / MOST_LABELS) === 0);
  const short = (label: string | number) =>
    typeof label === 'string' && label.length > 10 ? `${label.slice(0, 9)}…` : label;
  return (
    <svg className="replot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="The values, plotted again">
      <path className="replot-axes" d={`M${FRAME.left} ${FRAME.top}V${FRAME.bottom}H${FRAME.right}`} />
      {few(below).map((label, i) => (
        <text
          key={i}
          x={place(below.shareOf(label), below.shareOf(label))[0]}
          y={FRAME.bottom + 14}
          textAnchor="middle"
        >
          {short(label)}
        </text>
      ))}
      {few(beside).map((label, i) => (
        <text
          key={i}
          x={FRAME.left - 5}
          y={place(beside.shareOf(label), beside.shareOf(label))[1] + 3}
          textAnchor="end"
        >
          {short(label)}
        </text>
      ))}
      {series.map((points, i) => {
        const y = spans[chart.drawn[i].axis ?? 'y'];
        const at = (point: ChartPoint, value = point.y, aside = 0) =>
          place(x.shareOf(point.x) + (i - (series.length - 1) / 2 + aside) * slot, y.shareOf(value));
        return (
          <g key={i} color={colourAt(i)}>
            {chart.kind === 'line' && <polyline points={points.map((point) => at(point)).join(' ')} />}
            {points.map((point, k) => (
              <g key={k}>
                {slot > 0 && (
                  <rect {...rectOf(boundsOf([at(point, point.q1 ?? 0, -0.45), at(point, point.q3, 0.45)]))} />
                )}
                <polyline points={[at(point, point.low ?? point.min), at(point, point.high ?? point.max)].join(' ')} />
                {chart.kind !== 'bar' && (chart.kind !== 'line' || points.length < 30) && (
                  <circle cx={at(point)[0]} cy={at(point)[1]} r={2} />
                )}
              </g>
            ))}
          </g>
        );
      })}
    </svg>
  );
}
