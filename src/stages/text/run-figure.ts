import type { RunFigure } from '../stage.ts';
import { findText } from './find-text.ts';
import type { text } from './stage.ts';

export const run: RunFigure<typeof text> = async ({ crop }, { settings, ...tools }) => {
  const { lines, heatmap } = await findText(crop, { ...tools, ...settings });
  return { text: lines, heatmap };
};
