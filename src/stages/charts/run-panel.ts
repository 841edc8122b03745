import { liesIn } from '../../record/panel-text.ts';
import type { RunPanel } from '../stage.ts';
import { printsEstimates } from './forest/rows.ts';
import { readCharts } from './read-charts.ts';
import type { charts } from './stage.ts';

export const run: RunPanel<typeof charts> = async ({ crop, panel, text }, { networks }) => {
  if (!panel.modality) return {};
  const lines = text.filter((line) => liesIn(line, panel));
  // A forest plot is mostly columns of text, and so may be taken for a table.
  const isChart = panel.modality.code === 'GFIG' || (panel.modality.code === 'GTAB' && printsEstimates(lines));
  const [left, , right, foot] = panel.box;
  const below = text.filter(({ quad: [[x, y]] }) => x > left - 10 && x < right + 10 && y > foot);
  return { charts: isChart ? await readCharts(crop, panel.box, { lines, below }, networks('charts')) : [] };
};
