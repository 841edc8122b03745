import type { Chart } from '../../record/chart.ts';
import type { AxisName, Edit } from '../../record/charts/edits.ts';

export const AXES: AxisName[] = ['y', 'y2', 'x'];

/** The series or axis that is open, and its chosen mark or tick. */
export type Choice =
  { series: number; axis?: never; index?: number } | { axis: AxisName; series?: never; index?: number };

/** What every part of the chart view is given. */
export interface Editing {
  chart: Chart;
  edit: (edit: Edit) => void;
  choice: Choice;
  choose: (choice: Choice) => void;
}
