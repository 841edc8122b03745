import { transfer, wrap } from 'comlink';
import { GpuError, isDownloadError, messageOf } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Network, Networks } from '../../core/network.ts';
import { batched } from '../backends/batched.ts';
import type { GpuService } from './gpu-service.ts';

/** Short of the limit on a step, so that a silent GPU is blamed before the worker that waits for it. */
const PATIENCE_MS = 0.8 * LIMITS.stepSeconds * 1000;

/** Networks that run in the GPU worker at the other end of `port`. Whatever goes wrong there is a `GpuError`. */
export function gpuNetworks(port: MessagePort): Networks {
  const gpu = wrap<GpuService>(port);
  const remote =
    (name: string): Network =>
    async (input) => {
      const silence = Promise.withResolvers<never>();
      const timer = setTimeout(() => silence.reject(new Error('The GPU does not answer.')), PATIENCE_MS);
      try {
        return await Promise.race([gpu.run(name, transfer(input, [input.data.buffer])), silence.promise]);
      } catch (cause) {
        throw isDownloadError(cause) ? cause : new GpuError(messageOf(cause), { cause });
      } finally {
        clearTimeout(timer);
      }
    };
  const known: Record<string, Network> = {};
  return (name) => (known[name] ??= batched(remote(name)));
}
