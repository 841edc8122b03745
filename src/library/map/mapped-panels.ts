/** The library's panels as the map needs them. Their features are too large to pass through the page. */
import { sketch } from './sketch.ts';
import { featuredPanels } from '../teaching/features.ts';
import type { Entry, PanelEntry } from '../search/search.ts';
import type { PanelRef } from '../storage/rows.ts';

export interface MappedPanel extends PanelRef, Pick<PanelEntry, 'label' | 'source'> {}

/** With those whose features are being recomputed, which keep their places on the map. */
export const mappedPanels = (entries: Entry[]): MappedPanel[] =>
  entries.flatMap(({ documentId, id, panels }) =>
    panels.map(({ panel, box, label, source }) => ({ documentId, id, panel, box, label, source })),
  );

export function sketchesOf(entries: Entry[]): { panels: PanelRef[]; sketches: Float32Array } {
  const featured = featuredPanels(entries);
  return {
    panels: featured.map(({ documentId, id, panel, box }) => ({ documentId, id, panel, box })),
    sketches: sketch(featured.map(({ features }) => features)),
  };
}
