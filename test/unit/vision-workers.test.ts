import { afterEach, expect, it, vi } from 'vitest';
import { GpuError } from '../../src/core/errors.ts';
import { Pace } from '../../src/engine/workers/pace.ts';
import { VisionWorkers } from '../../src/engine/workers/vision-workers.ts';
import { WorkerPool } from '../../src/engine/workers/worker-pool.ts';

// Node has no such workers. A stand-in is its own service, and its jobs run in this thread.
const { standIn, device } = vi.hoisted(() => ({
  device: { gpuMilliseconds: 0 },
  standIn: (milliseconds) => {
    const worker = {
      ...{ isOnGpu: false, isEnded: false, addEventListener() {}, start() {} },
      terminate: () => (worker.isEnded = true),
      useGpu: () => (worker.isOnGpu = true),
      timeNetworks: () => ({ localiser: milliseconds }),
      endpoint: () => new MessageChannel().port1,
    };
    return new Proxy(worker, { get: (it, key) => (typeof it[key] === 'function' ? async () => it[key]() : it[key]) });
  },
}));
vi.mock('comlink', () => ({ wrap: (worker) => worker, transfer: (it) => it, createEndpoint: 'endpoint' }));
vi.mock('../../src/engine/workers/worker-count.ts', () => ({ workerCount: () => 4 }));
vi.mock('../../src/engine/backends/choose-backend.ts', () => ({ hardwareAdapter: async () => 'a GPU' }));
vi.mock('../../src/engine/workers/spawn.ts', () => ({
  spawnVision: () => standIn(100),
  spawnGpu: () => standIn(device.gpuMilliseconds),
}));
afterEach(() => vi.useRealTimers());

it.each([
  [new RangeError('A fault in a stage'), 'webgpu'],
  [new GpuError('The device is lost'), 'wasm'],
])('after %s goes on with %s', async (error, backend) => {
  const workers = new VisionWorkers('webgpu');
  await expect(workers.run(() => Promise.reject(error))).rejects.toBe(error);
  expect(await workers.backend()).toBe(backend);
});

it.each([
  [110, 'wasm', 0],
  [40, 'webgpu', 2],
  [5, 'webgpu', 4],
])(
  'with a GPU that takes %i ms to the 100 of a core, runs %s, and gives it %i of four workers',
  async (ms, backend, seats) => {
    device.gpuMilliseconds = ms;
    vi.stubGlobal('localStorage', undefined);
    const workers = new VisionWorkers('auto');
    const onGpu = await Promise.all([1, 2, 3, 4].map(() => workers.run(async (worker) => worker.isOnGpu)));
    expect([await workers.backend(), onGpu.filter(Boolean).length]).toEqual([backend, seats]);
  },
);

it('replaces a worker after its loans, and ends one that is left idle but not one that is held', async () => {
  vi.useFakeTimers();
  const spawned = [];
  const pool = new WorkerPool(1, 3, () => spawned[spawned.push(standIn(0)) - 1]);
  const work = (bridge) => bridge.run(async () => {});
  for (let i = 0; i < 4; i++) await pool.borrow(work);
  await pool.borrow(() => vi.advanceTimersByTimeAsync(600_000));
  expect(spawned.map((it) => it.isEnded)).toEqual([true, false]);
  await vi.advanceTimersByTimeAsync(31_000);
  expect(spawned.map((it) => it.isEnded)).toEqual([true, true]);
});

it('ends a worker that was prepared for work that never came', async () => {
  vi.useFakeTimers();
  const worker = standIn(0);
  await new WorkerPool(1, 3, () => worker).prepareNext(async () => {});
  expect(worker.isEnded).toBe(false);
  await vi.advanceTimersByTimeAsync(31_000);
  expect(worker.isEnded).toBe(true);
});

it('lets fewer figures in until somebody has seen the first, and draws none ahead of a large one', () => {
  const pace = new Pace();
  const steps = [
    () => pace.onCrop({ pixels: { width: 900, height: 900 } }),
    () => pace.onWatcher(),
    () => pace.onFinish(),
    () => pace.onWatcher(),
    () => pace.onCrop({ pixels: { width: 4000, height: 4000 } }),
  ];
  expect(steps.map((step) => (step(), pace.figures.concurrency))).toEqual([5, 2, 5, 5, 4]);
});
