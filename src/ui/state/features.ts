/** Lets the library use the classifier, to renew the features that an earlier one left. */
import { proxy } from 'comlink';
import { DEFAULT_SETTINGS } from '../../stages/settings.ts';
import type { Classify } from '../../library/teaching/features.ts';
import { getEngine } from './engine-client.ts';
import { library } from './library-client.ts';
import { coalesce, createStore } from './store.ts';

export const classify = proxy<Classify>(
  async (figure, assets) => (await (await getEngine()).classifyPanels(figure, assets, DEFAULT_SETTINGS)).features,
);

/** The share that is done, while features are being renewed. */
export const renewal = createStore<number | null>(null);

export const renewFeatures = coalesce(() => {
  const onProgress = proxy((done: number, total: number) => renewal.set(done / total));
  return library.renewFeatures(classify, onProgress).finally(() => renewal.set(null));
});
