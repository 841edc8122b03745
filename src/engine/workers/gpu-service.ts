import { transfer } from 'comlink';
import type { Tensor } from '../../core/network.ts';
import type { Task } from '../backends/batches.ts';
import { runOnGpu, startGpu } from '../backends/gpu.ts';
import { knownAnswerError } from '../backends/models.ts';
import { timeNetworks } from '../backends/time-networks.ts';
import { timed } from '../timed.ts';

/** What the GPU worker does. */
export const gpuService = {
  start: startGpu,
  knownAnswerError,
  timeNetworks: () => timeNetworks((name) => (input) => runOnGpu({ name, input })),

  async run(tasks: Task[]): Promise<Tensor[][]> {
    const outputs = await timed('networks', () => Promise.all(tasks.map(runOnGpu)));
    return transfer(
      outputs,
      outputs.flat().map(({ data }) => data.buffer),
    );
  },
};

export type GpuService = typeof gpuService;
