/** Loads and runs the shipped models on the TensorFlow.js backend that this worker has started. */
import { loadGraphModel, type GraphModel } from '@tensorflow/tfjs-converter';
import * as tf from '@tensorflow/tfjs-core';
import { DownloadError } from '../../core/errors.ts';
import type { Tensor } from '../../core/network.ts';
import { assetUrl } from '../../core/assets.ts';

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

/** How far the model strays from PyTorch on the input that ships with it, as a share of the output's largest value. */
export async function knownAnswerError(name: string): Promise<number> {
  const [input, ...expected] = await loadKnownAnswer(name);
  const actual = await runModel(name, input);
  const errors = expected.map(({ data }, output) => {
    const largest = data.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return data.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[output].data[i])), 0) / largest;
  });
  return Math.max(...errors);
}

async function loadKnownAnswer(name: string): Promise<Tensor[]> {
  const folder = assetUrl(`models/${name}/`);
  const weights = (await (await fetch(`${folder}check.json`)).json()) as tf.io.WeightsManifestEntry[];
  const tensors = Object.values(await tf.io.loadWeights([{ paths: ['check.bin'], weights }], folder));
  const plain = await Promise.all(tensors.map(async (t) => ({ shape: t.shape, data: await t.data<'float32'>() })));
  tf.dispose(tensors);
  return plain;
}
