import { createEndpoint, transfer, type Remote } from 'comlink';
import { isDownloadError, isGpuError, messageOf } from '../../core/errors.ts';
import type { Backend } from '../../stages/settings.ts';
import { chooseBackend } from '../backends/choose-backend.ts';
import type { GpuService } from './gpu-service.ts';
import type { VisionService } from './vision-service.ts';
import { WorkerBridge, type Job } from './worker-bridge.ts';
import { workerCount } from './worker-count.ts';
import { WorkerPool } from './worker-pool.ts';

const spawnVision = (): Worker =>
  new Worker(new URL('../../../workers/vision.ts', import.meta.url), { type: 'module' });
const spawnGpu = (): Worker => new Worker(new URL('../../../workers/gpu.ts', import.meta.url), { type: 'module' });

/** The vision workers and their backend: each runs WASM itself, or all share one GPU worker until that fails. */
export class VisionWorkers {
  private readonly pool = new WorkerPool<VisionService>(workerCount(), spawnVision);
  private readonly gpu = new WorkerBridge<GpuService>(spawnGpu);
  private readonly usingGpu = new WeakSet<Remote<VisionService>>();
  private chosen?: Promise<Backend>;
  private readonly choice: Backend | 'auto';

  constructor(choice: Backend | 'auto') {
    this.choice = choice;
  }

  backend(): Promise<Backend> {
    return (this.chosen ??= this.startBackend().catch((error: unknown) => {
      this.chosen = undefined;
      throw error;
    }));
  }

  async warmUp(): Promise<Backend> {
    const backend = await this.backend();
    // The first worker fills the browser's cache for the rest.
    const [first, ...rest] = this.pool.bridges;
    const load = (bridge: WorkerBridge<VisionService>): Promise<void> => bridge.run((it) => it.warmUp(backend));
    await load(first).then(() => Promise.all(rest.map(load)));
    return backend;
  }

  run<Result>(job: Job<VisionService, Result>, signal?: AbortSignal): Promise<Result> {
    return this.pool.borrow(async (bridge) => {
      const backend = await this.backend();
      try {
        return await bridge.run(async (vision, stillAlive) => {
          if (backend !== 'wasm') await this.connectToGpu(vision, backend);
          return job(vision, stillAlive);
        }, signal);
      } catch (error) {
        if (isGpuError(error)) await this.leaveGpu();
        throw error;
      }
    });
  }

  async knownAnswerError(model: string): Promise<number> {
    const onWasm = (await this.backend()) === 'wasm';
    return onWasm ? this.run((it) => it.knownAnswerError(model)) : this.gpu.run((it) => it.knownAnswerError(model));
  }

  close(): void {
    for (const bridge of [...this.pool.bridges, this.gpu]) bridge.stop();
  }

  private async startBackend(): Promise<Backend> {
    const backend = this.choice === 'auto' ? await chooseBackend() : this.choice;
    if (backend === 'wasm') return backend;
    try {
      await this.gpu.run((gpu) => gpu.start(backend));
      return backend;
    } catch (cause) {
      if (isDownloadError(cause)) throw cause;
      if (this.choice === 'auto') return 'wasm';
      throw new Error(`The ${backend} backend cannot be used: ${messageOf(cause)}.`, { cause });
    }
  }

  private async connectToGpu(vision: Remote<VisionService>, backend: Backend): Promise<void> {
    if (this.usingGpu.has(vision)) return;
    const port = await this.gpu.run((gpu) => gpu[createEndpoint]());
    await vision.useGpu(transfer(port, [port]), backend);
    this.usingGpu.add(vision);
  }

  private async leaveGpu(): Promise<void> {
    this.chosen = Promise.resolve('wasm');
    await Promise.all(this.pool.bridges.map((bridge) => bridge.retire()));
    await this.gpu.retire();
  }
}
