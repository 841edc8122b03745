import { runOnGpu, startGpu } from '../runtime/gpu';
import { knownAnswerError } from '../runtime/models';

/** What the GPU worker does. */
export const gpuService = { start: startGpu, run: runOnGpu, knownAnswerError };

export type GpuService = typeof gpuService;
