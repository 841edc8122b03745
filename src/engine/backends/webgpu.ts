/** What TensorFlow.js's WebGPU backend leaves to its user. */
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { MAIN_MODELS, usualInput } from '../../core/network.ts';
import { execute, loadModel } from './models.ts';
import { addingShortcut, teachShortcuts } from './shortcuts.ts';

const MOST_POOLED_BYTES = 256e6;
/** The backend's `MatMulProgramType.MatMulPackedProgram`, which it does not export. */
const TILED_PRODUCT = 3;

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

/**
 * TensorFlow.js would write a shader for each way in which a shape fits its tiles, and others for small shapes.
 * Each takes long to compile, so one that checks its bounds serves them all.
 */
export function useFewShaders(): void {
  tf.env().set('WEBGPU_THRESHOLD_TO_INCREASE_WORKGROUPS_FOR_MATMUL', 0);
  tf.env().set('WEBGPU_MATMUL_PROGRAM_TYPE', TILED_PRODUCT);
  teachShortcuts();
  const run = backend().runWebGPUProgram.bind(backend());
  backend().runWebGPUProgram = (program, ...rest) => {
    if (!('fitInner' in program)) return run(program, ...rest);
    const plain = Object.assign(program, { fitAOuter: false, fitBOuter: false, fitInner: false }).getUserCode();
    const code = program.variableNames.includes('preluActivationWeights') ? addingShortcut(plain) : plain;
    return run(Object.assign(program, { shaderKey: code, getUserCode: () => code }), ...rest);
  };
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
