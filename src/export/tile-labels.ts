import type { Panel } from '../record/schema.ts';

/** "p-ERK / 10 min" for each tile that has a label, without repeats. */
export function tileLabels({ tiles = [] }: Panel): string[] {
  const labels = tiles.map(({ rowLabel, columnLabel }) => [rowLabel, columnLabel].filter(Boolean).join(' / '));
  return [...new Set(labels)].filter(Boolean);
}
