/** What the layout of a page adds to a figure and its mentions. */
import { z } from 'zod';
import type { Box } from '../core/geometry.ts';
import type { Mention as PlainMention, Placement as PlainPlacement } from './schema.ts';

export const citedPanels = z
  .array(z.string())
  .optional()
  .describe('The letters that it cites, with ranges spelled out');

export type Mention = PlainMention & { panels?: string[] };
export type Placement = PlainPlacement & { excluded?: Box[] };
