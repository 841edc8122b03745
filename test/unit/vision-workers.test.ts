import { expect, it, vi } from 'vitest';
import { GpuError } from '../../src/core/errors.ts';
import { VisionWorkers } from '../../src/engine/workers/vision-workers.ts';

// Node has no such workers. These start at once, and run each job in this thread.
vi.mock('../../src/engine/workers/worker-bridge.ts', () => ({
  WorkerBridge: class {
    run = async (job) => job(new Proxy({}, { get: () => async () => new MessageChannel().port1 }));
    retire = async () => {};
  },
}));

it.each([
  [new RangeError('A fault in a stage'), 'webgpu'],
  [new GpuError('The device is lost'), 'wasm'],
])('after %s goes on with %s', async (error, backend) => {
  const workers = new VisionWorkers('webgpu');
  await expect(workers.run(() => Promise.reject(error))).rejects.toBe(error);
  expect(await workers.backend()).toBe(backend);
});
