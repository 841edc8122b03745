import { wrap } from 'comlink';
import { GpuError, isDownloadError, messageOf } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Input, Networks } from '../../core/network.ts';
import { gathered, type Task } from '../backends/batches.ts';
import type { GpuService } from './gpu-service.ts';

/** Short of the limit on a step, so that a silent GPU is blamed before the worker that waits for it. */
const PATIENCE_MS = 0.8 * LIMITS.stepSeconds * 1000;

/** Networks that run in the GPU worker at the other end of `port`. Whatever goes wrong there is a `GpuError`. */
export function gpuNetworks(port: MessagePort): Networks {
  const gpu = wrap<GpuService>(port);
  const run = gathered(async (tasks: Task[]) => {
    const silence = Promise.withResolvers<never>();
    const timer = setTimeout(() => silence.reject(new Error('The GPU does not answer.')), PATIENCE_MS);
    try {
      return await Promise.race([gpu.run(tasks), silence.promise]);
    } catch (cause) {
      throw isDownloadError(cause) ? cause : new GpuError(messageOf(cause), { cause });
    } finally {
      clearTimeout(timer);
    }
  });
  return (name) => Object.assign((input: Input) => run({ name, input }), { isOnGpu: true });
}
