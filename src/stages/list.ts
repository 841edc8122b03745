/** Every stage. Their order, `--skip`, progress, timing and what goes stale all follow from their declarations. */
import { charts } from './charts/stage.ts';
import { classes } from './classes/stage.ts';
import { facts } from './facts/stage.ts';
import { layout } from './layout/stage.ts';
import { inOrder } from './order.ts';
import { outlines } from './outlines/stage.ts';
import { panels } from './panels/stage.ts';
import type { DocumentStage, FigureStage, Stage } from './stage.ts';
import { tables } from './tables/stage.ts';
import { text } from './text/stage.ts';
import { tiles } from './tiles/stage.ts';
import { type } from './type/stage.ts';

// prettier-ignore
const DECLARED = [
  layout,
  facts,
  tables,
  text,
  outlines,
  panels,
  classes,
  type,
  tiles,
  charts,
] as const;

export type StageName = (typeof DECLARED)[number]['name'];

/** @internal */
export const STAGES: Stage[] = inOrder(DECLARED);
export const STAGE_NAMES = STAGES.map(({ name }) => name as StageName);
/** @internal */
export const DOCUMENT_STAGES = STAGES.filter((stage): stage is DocumentStage => stage.scope === 'document');
/** @internal */
export const FIGURE_STAGES = STAGES.filter((stage): stage is FigureStage => stage.scope !== 'document');
