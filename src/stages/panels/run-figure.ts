import type { RunFigure } from '../stage.ts';
import { splitPanels } from './split-panels.ts';
import type { panels } from './stage.ts';

export const run: RunFigure<typeof panels> = async ({ crop, ...context }, { networks }) => ({
  panels: await splitPanels(crop, context, networks),
});
