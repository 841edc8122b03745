import { transfer } from 'comlink';
import type { Tensor } from '../../core/network.ts';
import { runOnGpu, startGpu } from '../backends/gpu.ts';
import { knownAnswerError } from '../backends/models.ts';
import { timeNetworks } from '../backends/time-networks.ts';
import { timed } from '../timed.ts';

/** What the GPU worker does. */
export const gpuService = {
  start: startGpu,
  knownAnswerError,
  timeNetworks: () => timeNetworks((name) => (input) => runOnGpu(name, input)),

  async run(name: string, input: Tensor): Promise<Tensor[]> {
    const outputs = await timed('networks', () => runOnGpu(name, input));
    return transfer(outputs, [...new Set(outputs.map(({ data }) => data.buffer))]);
  },
};

export type GpuService = typeof gpuService;
