/** The one GPU device, which serves every vision worker. */
import * as tf from '@tensorflow/tfjs-core';
import { MAIN_MODELS, type Tensor } from '../../core/network.ts';
import type { Backend } from '../../stages/settings.ts';
import { gathered, runStacked, type Task } from './batches.ts';
import { KNOWN_ANSWER_TOLERANCE } from './model-files.ts';
import { knownAnswerError, runModels } from './models.ts';
import { carriesBytes } from './transport.ts';
import { compileAhead, onDeviceFault, trimBufferPool, useFewShaders } from './webgpu.ts';

let fault: string | undefined;

/** Throws unless the backend reproduces every model's known answer. */
export async function startGpu(backend: Exclude<Backend, 'wasm'>): Promise<void> {
  await (backend === 'webgpu' ? import('@tensorflow/tfjs-backend-webgpu') : import('@tensorflow/tfjs-backend-webgl'));
  // WebGL runs only when asked for, and then on a software renderer too.
  if (backend === 'webgl') tf.env().set('SOFTWARE_WEBGL_ENABLED', true);
  if (!tf.findBackendFactory(backend) || !(await tf.setBackend(backend))) throw new Error('this browser lacks it');
  if (backend === 'webgpu') {
    onDeviceFault((message) => (fault = message));
    useFewShaders();
    await compileAhead();
  }
  const errors = await Promise.all(MAIN_MODELS.map(knownAnswerError));
  const isRight = errors.every((error) => error <= KNOWN_ANSWER_TOLERANCE) && (await carriesBytes());
  if (!isRight) throw new Error('it gives wrong results here');
}

/** For the tasks of every vision worker. */
export const runOnGpu = gathered(async (tasks: Task[]): Promise<Tensor[][]> => {
  const outputs = await runStacked(tasks, runModels);
  if (fault !== undefined) throw new Error(`The GPU failed: ${fault}`);
  if (tf.getBackend() === 'webgpu') trimBufferPool();
  return outputs;
});
