import { createEndpoint, transfer, type Remote } from 'comlink';
import { isDownloadError, isGpuError, messageOf } from '../../core/errors.ts';
import type { Backend } from '../../stages/settings.ts';
import { hardwareAdapter } from '../backends/choose-backend.ts';
import { leadOf, rememberedLead } from './gpu-lead.ts';
import type { GpuService } from './gpu-service.ts';
import { spawnGpu, spawnVision } from './spawn.ts';
import type { VisionService } from './vision-service.ts';
import { WorkerBridge, type Job } from './worker-bridge.ts';
import { workerCount } from './worker-count.ts';
import { WorkerPool } from './worker-pool.ts';

const FIGURES_PER_WORKER = 100;
/** A GPU that has not finished its timing by then has lost. */
const TIMING_MS = 5000;

/** The vision workers and their backends. As many share the one GPU worker as it keeps up with; the rest run WASM. */
export class VisionWorkers {
  private readonly pool = new WorkerPool<VisionService>(workerCount(), FIGURES_PER_WORKER, spawnVision);
  private readonly gpu = new WorkerBridge<GpuService>(spawnGpu);
  private readonly usingGpu = new WeakSet<Remote<VisionService>>();
  private gpuSeats = Infinity;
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

  /** Only the worker that is next in line. It fills the browser's cache for the rest, which start when there is work. */
  async warmUp(): Promise<Backend> {
    const backend = await this.backend();
    await this.pool.prepareNext((it, bridge) => it.warmUp(this.backendOf(bridge, backend)));
    return backend;
  }

  run<Result>(job: Job<VisionService, Result>, signal?: AbortSignal): Promise<Result> {
    return this.pool.borrow(async (bridge) => {
      const backend = this.backendOf(bridge, await this.backend());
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

  async knownAnswerError(model: string, exact = false): Promise<number> {
    const onWasm = (await this.backend()) === 'wasm';
    return onWasm
      ? this.run((it) => it.knownAnswerError(model, exact))
      : this.gpu.run((it) => it.knownAnswerError(model));
  }

  close(): void {
    for (const bridge of [...this.pool.bridges, this.gpu]) bridge.stop();
  }

  private backendOf(bridge: WorkerBridge<VisionService>, chosen: Backend): Backend {
    return this.pool.bridges.indexOf(bridge) < this.gpuSeats ? chosen : 'wasm';
  }

  private async startBackend(): Promise<Backend> {
    const { choice } = this;
    if (choice === 'wasm') return choice;
    try {
      if (choice === 'auto') return await this.quickerBackend();
      await this.gpu.run((gpu) => gpu.start(choice));
      return choice;
    } catch (cause) {
      if (isDownloadError(cause)) throw cause;
      if (choice === 'auto') return 'wasm';
      throw new Error(`The ${choice} backend cannot be used: ${messageOf(cause)}.`, { cause });
    }
  }

  private async quickerBackend(): Promise<Backend> {
    const adapter = await hardwareAdapter();
    if (!adapter) return 'wasm';
    let starting: Promise<void> | undefined;
    const start = () => (starting ??= this.gpu.run((gpu) => gpu.start('webgpu')));
    this.gpuSeats = Math.floor(await rememberedLead(adapter, () => this.measureLead(start())));
    await (this.gpuSeats > 0 ? start() : this.gpu.retire());
    return this.gpuSeats > 0 ? 'webgpu' : 'wasm';
  }

  private async measureLead(started: Promise<void>): Promise<number> {
    const timed = started.then(() => this.gpu.run((gpu) => gpu.timeNetworks(), AbortSignal.timeout(TIMING_MS)));
    const onGpu = await timed.catch((error: unknown) => {
      if (isDownloadError(error)) throw error;
    });
    return onGpu
      ? leadOf(onGpu, await this.pool.bridges[0].hold((bridge) => bridge.run((it) => it.timeNetworks())))
      : 0;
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
