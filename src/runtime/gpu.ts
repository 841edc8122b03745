/** The one GPU device, which serves every vision worker. */
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { MAIN_MODELS, type Tensor } from '../core/network';
import type { Backend } from '../core/settings';
import { knownAnswerError, runModel } from './models';

/** Rounding the weights to float16 moves the outputs by up to about 0.01; a broken driver, by far more. */
const KNOWN_ANSWER_TOLERANCE = 0.05;

let fault: string | undefined;

/** Throws unless the backend reproduces every model's known answer. */
export async function startGpu(backend: Exclude<Backend, 'wasm'>): Promise<void> {
  await (backend === 'webgpu' ? import('@tensorflow/tfjs-backend-webgpu') : import('@tensorflow/tfjs-backend-webgl'));
  if (!tf.findBackendFactory(backend) || !(await tf.setBackend(backend))) throw new Error('this browser lacks it');
  if (backend === 'webgpu') watchDevice((tf.backend() as WebGPUBackend).device);
  for (const name of MAIN_MODELS) {
    if (!((await knownAnswerError(name)) <= KNOWN_ANSWER_TOLERANCE)) throw new Error('it gives wrong results here');
  }
}

export async function runOnGpu(name: string, input: Tensor): Promise<Tensor[]> {
  const outputs = await runModel(name, input);
  if (fault !== undefined) throw new Error(`The GPU failed: ${fault}`);
  return outputs;
}

/** TensorFlow.js ignores these events, and would go on to return zeros. */
function watchDevice(device: GPUDevice): void {
  void device.lost.then((info) => (fault = info.message));
  device.addEventListener('uncapturederror', (event) => (fault = event.error.message));
}
