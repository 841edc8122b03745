/** A GPU takes about as long for a batch as for one input, so inputs that are asked for together go together. */
import type { Network, Tensor } from '../../core/network.ts';

const MOST_INPUTS = 16;
const MOST_VALUES = 4_000_000;

interface Request {
  input: Tensor;
  resolve: (outputs: Tensor[]) => void;
  reject: (reason: unknown) => void;
}

/** Stacks the inputs of one shape that arrive in one tick. `network` gets a copy, which it may transfer. */
export function batched(network: Network): Network {
  const waiting = new Map<string, Request[]>();

  function flush(): void {
    for (const requests of waiting.values()) {
      const fitting = Math.min(MOST_INPUTS, MOST_VALUES / requests[0].input.data.length);
      const most = 2 ** Math.max(0, Math.floor(Math.log2(fitting)));
      while (requests.length > 0) runTogether(network, requests.splice(0, most));
    }
    waiting.clear();
  }

  const run: Network = (input) =>
    new Promise((resolve, reject) => {
      if (waiting.size === 0) queueMicrotask(flush);
      const key = input.shape.join();
      waiting.set(key, [...(waiting.get(key) ?? []), { input, resolve, reject }]);
    });
  return Object.assign(run, { wantsFixedShapes: true });
}

function runTogether(network: Network, requests: Request[]): void {
  // GPU buffers are pooled by exact size, so batches come in few sizes.
  const size = 2 ** Math.ceil(Math.log2(requests.length));
  const { shape, data: first } = requests[0].input;
  const data = new Float32Array(size * first.length);
  requests.forEach(({ input }, i) => data.set(input.data, i * first.length));
  const stacked = network({ shape: [size * shape[0], ...shape.slice(1)], data });
  requests.forEach(({ resolve, reject }, i) => {
    stacked.then((outputs) => resolve(outputs.map((output) => partOf(output, i, size))), reject);
  });
}

function partOf({ shape: [count, ...rest], data }: Tensor, index: number, parts: number): Tensor {
  const length = data.length / parts;
  return { shape: [count / parts, ...rest], data: data.slice(index * length, (index + 1) * length) };
}
