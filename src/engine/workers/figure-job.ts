/** One figure's way through the workers: a page worker crops it if need be, and a vision worker does the rest. */
import { proxy, transfer } from 'comlink';
import { free } from '../../core/free.ts';
import { height, width } from '../../core/geometry.ts';
import type { Placement } from '../../record/schema.ts';
import { CROP_VERSION, type Crop } from '../../sources/crop.ts';
import type { Settings } from '../../stages/settings.ts';
import { cropStamp, isStale, needsCropping } from '../figure/staleness.ts';
import { CROP, placementOf, type FigureState } from '../figure/state.ts';
import { failedResult } from '../runner.ts';
import type { FigureAssets, FigureJob } from '../types.ts';
import type { KeyedSource, PageService } from './page-service.ts';
import { pastFailures } from './past-failures.ts';
import type { VisionWorkers } from './vision-workers.ts';
import type { WorkerBridge } from './worker-bridge.ts';

export interface Crew {
  source: KeyedSource;
  settings: Settings;
  pages: WorkerBridge<PageService>;
  vision: VisionWorkers;
  wantsAssets: boolean;
  signal?: AbortSignal;
  onStage?: (name: string) => void;
  /** Is heard once the page worker has done its part, with the crop if it drew one. */
  onArtwork?: (crop?: Crop) => void;
  onThumbnail?: (thumbnail: Blob) => void;
}

/** Brings the figure up to date. The assets that come back are new; if none do, the job's still hold. */
export function analyseFigure(job: FigureJob, crew: Crew): Promise<FigureJob> {
  const { settings, wantsAssets, signal } = crew;
  return pastFailures(async (failed, onStage) => {
    onStage(CROP);
    const { artwork, state } = await artworkOf(job, failed[CROP], crew);
    crew.onArtwork?.('pixels' in artwork ? artwork : undefined);
    if (!wantsAssets && !isStale(state, settings)) {
      if ('pixels' in artwork) free(artwork.pixels.data);
      return { state };
    }
    return crew.vision.run((vision, stillAlive) => {
      const report = proxy((name: string): void => {
        stillAlive();
        onStage(name);
        if (name !== CROP) crew.onStage?.(name);
      });
      const sent = 'pixels' in artwork ? transfer(artwork, [artwork.pixels.data.buffer]) : artwork;
      return vision.analyse(sent, state, { settings, failed, wantsAssets }, report);
    }, signal);
  }, signal);
}

async function artworkOf(
  { state, assets }: FigureJob,
  failure: string | undefined,
  { pages, source, signal, onThumbnail }: Crew,
): Promise<{ artwork: Crop | FigureAssets; state: FigureState }> {
  const [placement, stamp] = [placementOf(state), cropStamp(state)];
  const withCrop = (result: FigureState['results'][string]) => ({
    ...state,
    results: { ...state.results, [CROP]: result },
  });
  if (failure) {
    return {
      artwork: assets ?? blankCrop(placement),
      state: withCrop(failedResult(state.results[CROP], stamp, failure)),
    };
  }
  if (assets && !needsCropping(state)) return { artwork: assets, state };
  const show = onThumbnail && proxy(onThumbnail);
  const { crop, box, warnings } = await pages.run((it) => it.crop(source, placement, show), signal);
  const made = { version: String(CROP_VERSION), models: {}, settings: {}, backend: null };
  return { artwork: crop, state: withCrop({ stamp, made, fields: { box, problems: warnings } }) };
}

function blankCrop({ box }: Placement): Crop {
  const pixels = { width: 1, height: 1, data: new Uint8ClampedArray(4).fill(255) };
  return { pixels, toRecord: [width(box), 0, 0, height(box), box[0], box[1]], pdfText: [], pictures: null };
}
