/**
 * Measures the values inside networks on real figures, and writes them into their `model.json`. A processor then runs
 * them in 8 bits. Usage: node training/calibrate.ts FIGURES MODEL..., where FIGURES is a folder of training figures.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { loadModel } from '../bench/load-network.ts';
import { inFloats, type Input, type Network, type Tensor } from '../src/core/network.ts';
import { quantile } from '../src/core/statistics.ts';
import { networkOf, type Model } from '../src/engine/backends/litert/model.ts';
import type { Ranges } from '../src/engine/backends/model-files.ts';
import type { Crop } from '../src/sources/crop.ts';
import { run as readCharts } from '../src/stages/charts/run-panel.ts';
import { classifyPanels } from '../src/stages/classes/classify-panels.ts';
import { splitPanels } from '../src/stages/panels/split-panels.ts';
import { DEFAULT_SETTINGS } from '../src/stages/settings.ts';
import { findText } from '../src/stages/text/find-text.ts';

const INPUTS_PER_MODEL = 40;
const VALUES_PER_INPUT = 20_000;
/** The share of the values, at each end, that is clipped for the sake of finer steps. */
const CLIPPED = 1e-5;
const MOST_NOISE = 0.05;
const POINTS_PER_PIXEL = 72 / 300;

const [figures, ...names] = process.argv.slice(2);
const folderOf = (name: string): string => join('public/models', name);

/** What each network is given when the figures go through the stages. */
async function gatherInputs(): Promise<Record<string, Tensor[]>> {
  const [inputs, exact]: [Record<string, Tensor[]>, Record<string, Promise<Network>>] = [{}, {}];
  const networks = (name: string) => async (input: Input) => {
    if (names.includes(name)) (inputs[name] ??= []).push(inFloats(input));
    exact[name] ??= loadModel(folderOf(name)).then((model) => networkOf({ ...model, ranges: {} }));
    return (await exact[name])(input);
  };
  const tools = { networks, tesseract: () => Promise.resolve([]), settings: DEFAULT_SETTINGS };
  for (const file of readdirSync(figures)) {
    const { data, info } = await sharp(join(figures, file)).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    const pixels = { width: info.width, height: info.height, data: new Uint8ClampedArray(data) };
    const crop: Crop = {
      pixels,
      toRecord: [POINTS_PER_PIXEL, 0, 0, POINTS_PER_PIXEL, 0, 0],
      pdfText: [],
      pictures: null,
    };
    const context = { text: (await findText(crop, { ...tools, ...DEFAULT_SETTINGS })).lines, caption: null };
    const panels = await splitPanels(crop, context, networks);
    const { modalities } = await classifyPanels(pixels, panels, context, networks);
    for (const [i, panel] of names.includes('charts') ? panels.entries() : []) {
      await readCharts({ crop, ...context, panels: [], panel: { ...panel, id: '', modality: modalities[i] } }, tools);
    }
  }
  return inputs;
}

/** The layers that give the outputs stay float, since their channels differ too much in range to share 256 steps. */
async function rangesOf(model: Model, inputs: Tensor[]): Promise<Ranges> {
  const last = new Set(model.nodes.flatMap(({ op, input }) => (op === 'Identity' ? input : [])));
  const inner = model.nodes.filter(({ op, name }) => /Conv|Add|Mul$|Placeholder/.test(op) && !last.has(name));
  const sizes = new Set(model.nodes.flatMap(({ op, input }) => (op === 'ResizeBilinear' ? input[1] : [])));
  const outputs = inner.map(({ name }) => name).filter((name) => !sizes.has(name));
  const watched = networkOf({ ...model, outputs: outputs.slice(1), ranges: {} });
  const samples = outputs.map((): number[] => []);
  for (const input of inputs) {
    for (const [index, { data }] of [input, ...(await watched(input))].entries()) {
      // A prime step falls on every channel in turn.
      for (let i = 0; i < VALUES_PER_INPUT; i++) samples[index].push(data[(i * 104_729) % data.length]);
    }
  }
  const rangeOf = (values: number[]) =>
    [Math.min(0, quantile(values, CLIPPED)), Math.max(0, quantile(values, 1 - CLIPPED))].map(
      (it) => +it.toPrecision(4),
    );
  return Object.fromEntries(outputs.map((name, index) => [name, rangeOf(samples[index])])) as Ranges;
}

/** How far 8 bits move the last output, as a share of its size. */
async function noiseOf(model: Model, ranges: Ranges, inputs: Tensor[]): Promise<number> {
  const [exact, quick] = [networkOf({ ...model, ranges: {} }), networkOf({ ...model, ranges })];
  let [noise, signal] = [0, 0];
  for (const input of inputs) {
    const [wanted, got] = [(await exact(input)).at(-1)!.data, (await quick(input)).at(-1)!.data];
    wanted.forEach((value, i) => ([noise, signal] = [noise + (value - got[i]) ** 2, signal + value ** 2]));
  }
  return Math.sqrt(noise / signal);
}

for (const [name, all] of Object.entries(await gatherInputs())) {
  const inputs = all.filter((_, i) => i % Math.ceil(all.length / INPUTS_PER_MODEL) === 0);
  const model = await loadModel(folderOf(name));
  const layers = Object.entries(await rangesOf(model, inputs));
  // Most of the noise comes from the first layers, so as many of them stay float as need to.
  let noise: number;
  while ((noise = await noiseOf(model, Object.fromEntries(layers), inputs.slice(0, 8))) > MOST_NOISE)
    layers.splice(0, 3);
  const path = join(folderOf(name), 'model.json');
  const json = JSON.parse(readFileSync(path, 'utf8')) as { userDefinedMetadata: object };
  const userDefinedMetadata = { ...json.userDefinedMetadata, ranges: Object.fromEntries(layers) };
  writeFileSync(path, JSON.stringify({ ...json, userDefinedMetadata }));
  console.log(`${name}: ${layers.length} layers in 8 bits move its last output by ${noise.toFixed(3)} of its size`);
}
