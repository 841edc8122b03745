import { transfer } from 'comlink';
import type { Tensor } from '../core/network';
import { runOnGpu, startGpu } from '../runtime/gpu';
import { knownAnswerError } from '../runtime/models';
import { timed } from './timed';

/** What the GPU worker does. */
export const gpuService = {
  start: startGpu,
  knownAnswerError,

  async run(name: string, input: Tensor): Promise<Tensor[]> {
    const outputs = await timed('networks', () => runOnGpu(name, input));
    return transfer(outputs, [...new Set(outputs.map(({ data }) => data.buffer))]);
  },
};

export type GpuService = typeof gpuService;
