import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import '@tensorflow/tfjs-backend-wasm';
import { loadGraphModelSync } from '@tensorflow/tfjs-converter';
import * as tf from '@tensorflow/tfjs-core';
import type { Network } from '../src/core/network.ts';

/** An exported model, in Node. */
export async function loadNetwork(folder: string): Promise<Network> {
  await tf.setBackend('wasm');
  const json = JSON.parse(readFileSync(join(folder, 'model.json'), 'utf8')) as tf.io.ModelJSON;
  const model = loadGraphModelSync([json, new Uint8Array(readFileSync(join(folder, 'weights.bin'))).buffer]);
  const { outputs } = model.metadata as { outputs: string[] };
  return ({ shape, data }) => {
    const results = tf.tidy(() => [model.execute(tf.tensor(data, shape), outputs)].flat());
    const plain = results.map((result) => ({ shape: result.shape, data: result.dataSync<'float32'>() }));
    tf.dispose(results);
    return Promise.resolve(plain);
  };
}
