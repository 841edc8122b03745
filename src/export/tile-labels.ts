import type { Panel } from '../record/schema.ts';
import { labelsOf } from '../record/tiles-of.ts';

/** "p-ERK / 10 min" for each tile that has a label, without repeats. */
export function tileLabels({ tiles = [] }: Panel): string[] {
  const labels = tiles.map((tile) => labelsOf(tile).join(' / '));
  return [...new Set(labels)].filter(Boolean);
}
