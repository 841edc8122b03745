import type { RunFigure } from '../stage.ts';
import { classifyPanels } from './classify-panels.ts';
import type { classes } from './stage.ts';

export const run: RunFigure<typeof classes> = async ({ crop, panels, ...context }, { networks }) => {
  const { modalities, features } = await classifyPanels(crop.pixels, panels, context, networks);
  return {
    byPanel: Object.fromEntries(panels.map(({ id }, i) => [id, { modality: modalities[i], features: features[i] }])),
  };
};
