/** Features mean something only beside those of the same classifier. */
import { BUILD_INFO } from '../../engine/build-info.ts';
import type { Entry, PanelEntry } from '../search/search.ts';
import type { PanelRef } from '../storage/rows.ts';

export const CLASSIFIER = BUILD_INFO.models.classifier;

/** Gives a picture's features. */
export type Classify = (picture: Blob) => Promise<Float32Array>;

export interface FeaturedPanel extends PanelRef, PanelEntry {
  features: Float32Array;
}

/** The panels that today's classifier has seen. */
export function featuredPanels(entries: Entry[]): FeaturedPanel[] {
  return entries
    .filter(({ classifier }) => classifier === CLASSIFIER)
    .flatMap(({ documentId, id, panels }) =>
      panels.flatMap(({ features, ...panel }) => (features ? { ...panel, documentId, id, features } : [])),
    );
}
