import { type Matrix, mapBox, mapPoint, type Point } from '../../core/geometry.ts';
import { type ChartAxis, type ChartMark, type DrawnChart, ENDS } from '../chart.ts';

/** The parts of a mark that have a place of their own. */
export const PARTS = [...ENDS, 'base'] as const;
export type Part = (typeof PARTS)[number];

export function movedMark(mark: ChartMark, move: (at: Point) => Point): ChartMark {
  const moved = { ...mark, at: move(mark.at) };
  for (const part of PARTS) if (mark[part]) moved[part] = { at: move(mark[part].at) };
  return moved;
}

export function mapChart<C extends DrawnChart>(matrix: Matrix, chart: C): C {
  const move = (at: Point) => mapPoint(matrix, at);
  const moveAxis = ({ ticks, breaks, ...axis }: ChartAxis): ChartAxis => ({
    ...axis,
    ticks: ticks.map((tick) => ({ ...tick, at: move(tick.at) })),
    ...(breaks && { breaks: breaks.map(({ at }) => ({ at: move(at) })) }),
  });
  return {
    ...chart,
    box: mapBox(matrix, chart.box),
    x: moveAxis(chart.x),
    y: moveAxis(chart.y),
    ...(chart.y2 && { y2: moveAxis(chart.y2) }),
    drawn: chart.drawn.map((series) => ({ ...series, marks: series.marks.map((mark) => movedMark(mark, move)) })),
  };
}
