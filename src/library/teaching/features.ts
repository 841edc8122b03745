/** Features mean something only beside those of the same classifier. This finds the usable ones and renews the rest. */
import pLimit from 'p-limit';
import { isDownloadError } from '../../core/errors.ts';
import type { Figure } from '../../record/schema.ts';
import type { FigureAssets } from '../../engine/types.ts';
import { BUILD_INFO } from '../../engine/build-info.ts';
import type { Entry, PanelEntry } from '../search/search.ts';
import type { SharedStore } from '../storage/shared-store.ts';
import { put } from '../storage/database.ts';
import type { FigureRef } from '../storage/rows.ts';

export const CLASSIFIER = BUILD_INFO.models.classifier;

const FIGURES_IN_FLIGHT = 4;

/** Gives each panel's features. */
export type Classify = (figure: Figure, assets: FigureAssets) => Promise<Float32Array[]>;

export interface FeaturedPanel extends FigureRef, PanelEntry {
  page: number;
  features: Float32Array;
}

const isCurrent = ({ classifier, features, panels }: Entry): boolean =>
  classifier === CLASSIFIER && features.length === panels.length;

export function featuredPanels(entries: Entry[]): FeaturedPanel[] {
  return entries
    .filter((entry) => !entry.stale && isCurrent(entry))
    .flatMap(({ documentId, id, origin, panels, features }) =>
      panels.map((panel, index) => ({ ...panel, documentId, id, page: origin.page, features: features[index] })),
    );
}

/** Works from the stored crops and changes no class. A figure whose crop cannot be classified is left as it is. */
export async function renewFeatures(
  store: SharedStore,
  entries: Entry[],
  classify: Classify,
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  const outdated = entries.filter((entry) => !entry.stale && !isCurrent(entry));
  let done = 0;
  await pLimit(FIGURES_IN_FLIGHT).map(outdated, async (entry) => {
    onProgress(done, outdated.length);
    await renew(store, entry, classify).catch((error: unknown) => {
      if (isDownloadError(error)) throw error;
    });
    done++;
  });
}

async function renew(store: SharedStore, { documentId, id }: FigureRef, classify: Classify): Promise<void> {
  const basis = await store.storage.get('figures', documentId, id);
  const assets = basis?.assetsId && (await store.storage.get('assets', documentId, basis.assetsId));
  if (!assets) return;
  const features = await classify(basis.figure, assets);
  await store.update(documentId, async () => {
    const current = await store.storage.get('figures', documentId, id);
    const isUnchanged = current?.revision === basis.revision && current.assetsId === basis.assetsId;
    return isUnchanged ? [put('figures', { ...current, features, classifier: CLASSIFIER })] : [];
  });
}
