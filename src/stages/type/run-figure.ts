import { downloaded } from '../../core/errors.ts';
import type { RunFigure } from '../stage.ts';
import type { type } from './stage.ts';

export const run: RunFigure<typeof type> = async ({ crop, caption }, { settings: { typeClassifier } }) => {
  if (typeClassifier === 'panels') return { typeVerdict: null };
  const { kimType } = await downloaded(import('../classes/kim/kim.ts'));
  return { typeVerdict: kimType(typeClassifier, crop.pixels, caption) };
};
