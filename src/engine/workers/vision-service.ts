/** What a vision worker does. */
import { free } from '../../core/free.ts';
import { MAIN_MODELS } from '../../core/network.ts';
import { classifyPicture } from '../../stages/classes/classify-picture.ts';
import type { Crop } from '../../sources/crop.ts';
import { FIGURE_STAGES } from '../../stages/list.ts';
import type { Backend } from '../../stages/settings.ts';
import { tesseract } from '../backends/tesseract.ts';
import { timeNetworks } from '../backends/time-networks.ts';
import { cutOut, decodeCrop, decodePicture, encodeCrop, encodeHeatmap } from '../figure-assets.ts';
import { loadFigureStage, runFigure } from '../figure/run-figure.ts';
import { CROP, type FigureState } from '../figure/state.ts';
import type { Orders, Workshop } from '../runner.ts';
import { timed } from '../timed.ts';
import type { FigureAssets, FigureJob } from '../types.ts';
import { gpuNetworks } from './gpu-networks.ts';
import { modelsOnWasm, wasmNetworks } from './wasm-networks.ts';

let device: Pick<Workshop, 'networks' | 'backend'> = { networks: wasmNetworks, backend: 'wasm' };

const ONE_PIXEL = { width: 1, height: 1, data: new Uint8ClampedArray(4) };
let firstRun: Promise<unknown> | undefined;

export const visionService = {
  cutOut,
  timeNetworks: () => timeNetworks(wasmNetworks),

  /** From now on, networks run in the GPU worker at the other end of `port`. */
  useGpu(port: MessagePort, backend: Backend): void {
    device = { networks: gpuNetworks(port), backend };
  },

  async warmUp(backend: Backend): Promise<void> {
    const stages = Promise.all(FIGURE_STAGES.map(loadFigureStage));
    const models = backend === 'wasm' && modelsOnWasm().then((it) => Promise.all(MAIN_MODELS.map(it.loadModel)));
    await Promise.all([stages, models]);
    // A first run has the browser compile the kernels that all the networks share.
    if (models) await (firstRun ??= classifyPicture(ONE_PIXEL, [0, 0, 1, 1], wasmNetworks));
  },

  knownAnswerError: async (name: string, exact: boolean): Promise<number> =>
    (await modelsOnWasm()).knownAnswerError(name, exact),

  /** Gives assets only if they are wanted and have changed, since encoding them takes time. */
  async analyse(
    artwork: Crop | FigureAssets,
    earlier: FigureState,
    orders: Orders & { wantsAssets: boolean },
    onStage: Workshop['onStage'],
  ): Promise<FigureJob> {
    const crop = 'pixels' in artwork ? artwork : await decodeCrop(artwork);
    const { state, heatmap } = earlier.results[CROP]?.failure
      ? { state: earlier }
      : await runFigure(earlier, crop, orders, { ...device, tesseract, onStage });
    const encode = async (): Promise<FigureAssets> => {
      await onStage(CROP);
      const assets = 'pixels' in artwork ? await encodeCrop(crop) : artwork;
      return heatmap ? { ...assets, heatmap: await encodeHeatmap(heatmap) } : assets;
    };
    const assets = orders.wantsAssets && (crop === artwork || heatmap) ? await timed('assets', encode) : undefined;
    free(crop.pixels.data);
    return { state, assets };
  },

  async featuresOf(picture: Blob): Promise<Float32Array> {
    const pixels = await decodePicture(picture);
    return (await classifyPicture(pixels, [0, 0, pixels.width, pixels.height], device.networks)).features;
  },
};

export type VisionService = typeof visionService;
