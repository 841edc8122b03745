/** Where each panel lies on the map. It is worked out on request, so that nothing moves under the user's hand. */
import { proxy, transfer, wrap } from 'comlink';
import { DownloadError, messageOf } from '../../core/errors.ts';
import type { PanelRef } from '../../library/storage/rows.ts';
import type { MapService } from '../../library/map/map-service.ts';
import type { PlacedPanel } from '../../library/map/painter.ts';
import { featuresRenewed } from '../state/renewing.ts';
import { panelPath } from '../state/route.ts';
import { library } from '../state/library-client.ts';
import { createStore } from '../state/store.ts';

export interface Layout {
  columns: number;
  rows: number;
  panels: PlacedPanel[];
}

export const layout = createStore<Layout | { progress?: number } | { failure: string } | null>(null);

export const panelKey = (ref: PanelRef): string => `${panelPath(ref)}/${ref.box.join()}`;

export function startMapWorker() {
  const worker = new Worker(new URL('../../../workers/map.ts', import.meta.url), { type: 'module' });
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = (event) => reject(new DownloadError('The map', event));
  });
  return { service: wrap<MapService>(worker), failed, stop: () => worker.terminate() };
}

export async function layOut(): Promise<void> {
  layout.set({ progress: undefined });
  try {
    await featuresRenewed();
    const { panels, sketches } = await library.sketches();
    layout.set(panels.length ? await place(panels, sketches) : { columns: 0, rows: 0, panels: [] });
  } catch (error) {
    layout.set({ failure: messageOf(error) });
  }
}

async function place(panels: PanelRef[], sketches: Float32Array): Promise<Layout> {
  const { service, failed, stop } = startMapWorker();
  // Progress comes by a channel of its own, and may arrive after the result.
  const onProgress = proxy((progress: number) => void ('progress' in layout.get()! && layout.set({ progress })));
  const work = service.layOut(transfer(sketches, [sketches.buffer]), onProgress);
  const { cells, ...size } = await Promise.race([work, failed]).finally(stop);
  return { ...size, panels: panels.map((panel, index) => ({ ...panel, cell: cells[index] })) };
}
