import type { RunFigure } from '../stage.ts';
import { findTiles } from './find-tiles.ts';
import type { tiles } from './stage.ts';

/** Without classes, a framed plot could not be told from a framed blot. */
export const run: RunFigure<typeof tiles> = ({ crop, ...context }) => {
  const found = context.panels.some(({ modality }) => modality) ? findTiles(crop, context) : [];
  return Promise.resolve({
    byPanel: Object.fromEntries(found.map((own, i) => [context.panels[i].id, { tiles: own }])),
  });
};
