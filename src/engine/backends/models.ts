/** Loads and runs the shipped models on the GPU backend that this worker has started. */
import { loadGraphModel, type GraphModel } from '@tensorflow/tfjs-converter';
import * as tf from '@tensorflow/tfjs-core';
import { DownloadError } from '../../core/errors.ts';
import type { Input, Tensor } from '../../core/network.ts';
import { assetUrl } from '../../core/assets.ts';
import type { Task } from './batches.ts';
import { strayingOf } from './model-files.ts';
import { forReading, read, upload } from './transport.ts';

const models = new Map<string, Promise<GraphModel>>();

export function loadModel(name: string): Promise<GraphModel> {
  const model =
    models.get(name) ??
    loadGraphModel(assetUrl(`models/${name}/model.json`)).catch((cause: unknown) => {
      models.delete(name);
      throw new DownloadError(`The ${name} model`, cause);
    });
  models.set(name, model);
  return model;
}

/** Starts the work. `joined` is for `read`. */
export function execute(models: GraphModel[], inputs: Input[]): { joined: tf.Tensor; shapes: number[][][] } {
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
