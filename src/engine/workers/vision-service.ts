/** What a vision worker does. */
import { transfer, wrap } from 'comlink';
import type { Crop } from '../../sources/crop.ts';
import { downloaded } from '../../core/errors.ts';
import { invert, mapQuad, type Quad } from '../../core/geometry.ts';
import { MAIN_MODELS, type Network, type Networks } from '../../core/network.ts';
import type { Figure, FoundFigure, TextLine } from '../../record/schema.ts';
import type { Settings } from '../../stages/settings.ts';
import { batched } from '../backends/batched.ts';
import { tesseract } from '../backends/tesseract.ts';
import type { WasmModels } from '../backends/wasm.ts';
import { readLine } from '../../stages/text/find-text.ts';
import { mapLine, mapPanel, roundBox } from '../coordinates.ts';
import { cutOut, decodeCrop, encodeAssets } from '../figure-assets.ts';
import type { GpuService } from './gpu-service.ts';
import { classify, runStages } from '../stages.ts';
import { timed } from '../timed.ts';
import type { AnalysedFigure, FigureAssets } from '../types.ts';

// TensorFlow.js is large, and a worker that uses the GPU never needs its own copy.
const modelsOnWasm = async (): Promise<WasmModels> => (await downloaded(import('../backends/wasm.ts'))).startWasm();

let networks: Networks = (name) => async (input) => {
  const models = await modelsOnWasm();
  return timed('networks', () => models.runModel(name, input));
};

export const visionService = {
  cutOut,

  /** From now on, networks run in the GPU worker at the other end of `port`. */
  useGpu(port: MessagePort): void {
    const gpu = wrap<GpuService>(port);
    const known: Record<string, Network> = {};
    networks = (name) => (known[name] ??= batched((input) => gpu.run(name, transfer(input, [input.data.buffer]))));
  },

  async loadModels(): Promise<void> {
    await Promise.all(MAIN_MODELS.map((await modelsOnWasm()).loadModel));
  },

  knownAnswerError: async (name: string): Promise<number> => (await modelsOnWasm()).knownAnswerError(name),

  /** Encoding the assets takes time, so a caller that only wants the record leaves them out. */
  async analyse(crop: Crop, found: FoundFigure, settings: Settings, wanted: 'record' | 'assets') {
    const contents = await runStages(crop, found.caption?.text ?? null, settings, { networks, tesseract });
    const figure: Figure = {
      ...found,
      box: roundBox(found.box),
      caption: found.caption && { ...found.caption, box: roundBox(found.caption.box) },
      mentions: found.mentions.map((mention) => ({ ...mention, box: roundBox(mention.box) })),
      type: contents.type,
      panels: contents.panels.map((panel) => mapPanel(crop.toRecord, panel)),
      text: contents.text.map((line) => mapLine(crop.toRecord, line)),
    };
    const assets = wanted === 'assets' ? await timed('assets', () => encodeAssets(crop, contents.heatmap)) : null;
    free(crop.pixels.data.buffer);
    return { figure, features: contents.features, assets };
  },

  async classifyPanels(
    figure: Figure,
    assets: FigureAssets,
    settings: Settings,
  ): Promise<Omit<AnalysedFigure, 'assets'>> {
    const toCrop = invert(assets.toRecord);
    const context = { text: figure.text.map((line) => mapLine(toCrop, line)), caption: figure.caption?.text ?? null };
    const inCrop = figure.panels.map((panel) => mapPanel(toCrop, panel));
    const result = await classify(await decodeCrop(assets), inCrop, context, settings, networks);
    const panels = figure.panels.map((panel, i) => ({ ...panel, modality: result.panels[i].modality }));
    return { figure: { ...figure, panels, type: result.type }, features: result.features };
  },

  async readRegion(quad: Quad, assets: FigureAssets, settings: Settings): Promise<TextLine | null> {
    const inCrop = mapQuad(invert(assets.toRecord), quad);
    const line = await readLine(await decodeCrop(assets), inCrop, { networks, tesseract, ...settings });
    return line && mapLine(assets.toRecord, line);
  },
};

/** Chromium keeps a canvas's pixels until a full garbage collection, unless they are sent to a closed port. */
function free(buffer: ArrayBuffer): void {
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(null, [buffer]);
}

export type VisionService = typeof visionService;
