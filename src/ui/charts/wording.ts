import type { Chart, DrawnSeries } from '../../record/chart.ts';
import type { AxisName } from '../../record/charts/edits.ts';

export const AXIS_NAMES: Record<AxisName, string> = { x: 'Position axis', y: 'Value axis', y2: 'Second value axis' };

export const seriesName = ({ name }: DrawnSeries, index: number): string => name ?? `Series ${index + 1}`;

export function sourceOf({ source, precision }: Chart): string {
  if (source === 'printed') return 'From the numbers printed in the chart';
  const share = Number((100 * precision).toPrecision(1));
  return `From ${source === 'vector' ? "the PDF's own paths" : 'pixels'}, to about ${share} % of the axis`;
}
