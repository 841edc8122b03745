import { downloaded } from '../../core/errors.ts';
import { uncaptioned } from '../../record/blanks.ts';
import type { RunDocument } from '../stage.ts';
import type { layout } from './stage.ts';
import { unknownGlyphs } from './unknown-glyphs.ts';

export const run: RunDocument<typeof layout> = async ({ contents }, tools) => {
  if (contents.kind === 'pictures') {
    return { figures: contents.sizes.map(({ width, height }, i) => uncaptioned(i + 1, [0, 0, width, height])) };
  }
  if (contents.kind === 'jats') return (await downloaded(import('./jats-figures.ts'))).jatsFigures(contents);
  // It brings pdf.js with it, which a picture file does not need.
  const { findFigures } = await downloaded(import('./find-figures.ts'));
  const found = await findFigures(contents.pdf, tools, tools.lost);
  found.problems.push(...unknownGlyphs([...found.figures, ...found.problems.flatMap(({ orphan }) => orphan ?? [])]));
  if (found.figures.length + found.problems.length > 0) return found;
  return { ...found, problems: [{ page: null, message: 'Found no figure in this file.' }] };
};
