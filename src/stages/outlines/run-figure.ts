import { plainLine } from '../../record/blanks.ts';
import type { RunFigure } from '../stage.ts';
import { readLine } from '../text/find-text.ts';
import type { outlines } from './stage.ts';

export const run: RunFigure<typeof outlines> = async ({ crop, outlines }, { settings, ...tools }) => {
  const readings = [];
  for (const { id, quad } of outlines) {
    readings.push({ id, ...((await readLine(crop.pixels, quad, { ...tools, ...settings })) ?? plainLine(quad)) });
  }
  return { readings };
};
