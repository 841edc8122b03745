import type { RunFigure } from '../stage.ts';
import { unknownCharacters } from '../unknown-characters.ts';
import { findText } from './find-text.ts';
import type { text } from './stage.ts';

export const run: RunFigure<typeof text> = async ({ crop }, { settings, ...tools }) => {
  const { lines, heatmap } = await findText(crop, { ...tools, ...settings });
  const problems = unknownCharacters(
    lines.map(({ text }) => text),
    'its text',
  );
  return { text: lines, heatmap, problems };
};
