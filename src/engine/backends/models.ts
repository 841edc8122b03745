/** Loads and runs the shipped models on the GPU backend that this worker has started. */
import { loadGraphModel, type GraphModel } from '@tensorflow/tfjs-converter';
import * as tf from '@tensorflow/tfjs-core';
import { DownloadError } from '../../core/errors.ts';
import type { Tensor } from '../../core/network.ts';
import { assetUrl } from '../../core/assets.ts';
import { strayingOf } from './model-files.ts';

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

export function execute(model: GraphModel, input: tf.Tensor): { joined: tf.Tensor; shapes: number[][] } {
  const outputs = [model.execute(input, (model.metadata as { outputs: string[] }).outputs)].flat();
  // Joined, so that a GPU is read back once.
  const joined = tf.concat(outputs.map((output) => tf.reshape(output, [-1])));
  return { joined, shapes: outputs.map(({ shape }) => shape) };
}

export async function runModel(name: string, input: Tensor): Promise<Tensor[]> {
  const model = await loadModel(name);
  const { joined, shapes } = tf.tidy(() => execute(model, tf.tensor(input.data, input.shape)));
  const values = await joined.data<'float32'>().finally(() => joined.dispose());
  let end = 0;
  return shapes.map((shape) => ({ shape, data: values.subarray(end, (end += tf.util.sizeFromShape(shape))) }));
}

export const knownAnswerError = (name: string): Promise<number> =>
  strayingOf((input) => runModel(name, input), assetUrl(`models/${name}/`));
