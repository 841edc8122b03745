/** What TensorFlow.js's WebGPU backend leaves to its user. */
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { MAIN_MODELS, usualInput } from '../../core/network.ts';
import { execute, loadModel } from './models.ts';
import { teachShortcuts } from './shortcuts.ts';

const MOST_POOLED_BYTES = 256e6;

/** The private side of the backend's buffer manager, as of TensorFlow.js 4.22. */
interface BufferPool {
  freeBuffers: Map<string, GPUBuffer[]>;
  numBytesUsed: number;
  numBytesAllocated: number;
}

const backend = (): WebGPUBackend => tf.backend() as WebGPUBackend;

/** TensorFlow.js ignores these events, and would go on to return zeros. */
export function onDeviceFault(report: (message: string) => void): void {
  void backend().device.lost.then((info) => report(info.message));
  backend().device.addEventListener('uncapturederror', (event) => report(event.error.message));
}

export function spareDispatches(): void {
  teachShortcuts(backend());
  // Small convolutions would take two passes, in shaders of their own that are compiled only when first met.
  tf.env().set('WEBGPU_THRESHOLD_TO_INCREASE_WORKGROUPS_FOR_MATMUL', 0);
}

/** Compiles the shaders side by side, instead of one after another as the first figure meets them. */
export async function compileAhead(): Promise<void> {
  const models = await Promise.all(MAIN_MODELS.map(loadModel));
  tf.env().set('WEBGPU_ENGINE_COMPILE_ONLY', true);
  execute(models, MAIN_MODELS.map(usualInput)).joined.dispose();
  tf.env().set('WEBGPU_ENGINE_COMPILE_ONLY', false);
  await backend().checkCompileCompletionAsync();
}

/** The backend keeps a spare buffer of every size that it has ever met. Call this with no work left unsubmitted. */
export function trimBufferPool(): void {
  const pool = backend().bufferManager as unknown as BufferPool;
  if (pool.numBytesAllocated - pool.numBytesUsed < MOST_POOLED_BYTES) return;
  for (const spares of pool.freeBuffers.values()) for (const buffer of spares.splice(0)) buffer.destroy();
  pool.numBytesAllocated = pool.numBytesUsed;
}
