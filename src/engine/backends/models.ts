/** Loads and runs the shipped models on the GPU backend that this worker has started. */
import { loadGraphModelSync, type GraphModel } from '@tensorflow/tfjs-converter';
import * as tf from '@tensorflow/tfjs-core';
import type { Input, Tensor } from '../../core/network.ts';
import { assetUrl } from '../../core/assets.ts';
import type { Task } from './batches.ts';
import { fetchPair, strayingOf, type ModelJson } from './model-files.ts';
import { withShortcuts } from './shortcuts.ts';
import { forReading, read, upload } from './transport.ts';

type Model = GraphModel<tf.io.IOHandlerSync>;

const models = new Map<string, Promise<Model>>();

export function loadModel(name: string): Promise<Model> {
  const model =
    models.get(name) ??
    fetchModel(name).catch((error: unknown) => {
      models.delete(name);
      throw error;
    });
  models.set(name, model);
  return model;
}

async function fetchModel(name: string): Promise<Model> {
  const [json, weights] = await fetchPair(assetUrl(`models/${name}/`), 'model.json', 'weights.bin');
  const { modelTopology } = json as ModelJson;
  if (tf.getBackend() === 'webgpu') modelTopology.node = withShortcuts(modelTopology.node);
  return loadGraphModelSync([json as tf.io.ModelJSON, weights]);
}

/** Starts the work. `joined` is for `read`. */
export function execute(models: Model[], inputs: Input[]): { joined: tf.Tensor; shapes: number[][][] } {
  return tf.tidy(() => {
    const outputs = models.map((model, i) =>
      tf.tidy(() => [model.execute(upload(inputs[i]), (model.metadata as { outputs: string[] }).outputs)].flat()),
    );
    return { joined: forReading(outputs.flat()), shapes: outputs.map((some) => some.map(({ shape }) => shape)) };
  });
}

export async function runModels(tasks: Task[]): Promise<Tensor[][]> {
  const models = await Promise.all(tasks.map(({ name }) => loadModel(name)));
  const { joined, shapes } = execute(
    models,
    tasks.map(({ input }) => input),
  );
  const values = await read(joined);
  let end = 0;
  const next = (shape: number[]) => ({ shape, data: values.subarray(end, (end += tf.util.sizeFromShape(shape))) });
  return shapes.map((some) => some.map(next));
}

export const knownAnswerError = (name: string): Promise<number> =>
  strayingOf(async (input) => (await runModels([{ name, input }]))[0], assetUrl(`models/${name}/`));
