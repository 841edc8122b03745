import pLimit, { type LimitFunction } from 'p-limit';
import { WorkerBridge } from './worker-bridge.ts';

/** Lends out up to `size` workers. The last one returned goes out first, so that no more start than the work needs. */
export class WorkerPool<Service> {
  readonly bridges: WorkerBridge<Service>[];
  private readonly idle: WorkerBridge<Service>[];
  private readonly limit: LimitFunction;

  constructor(size: number, spawn: () => Worker) {
    this.bridges = Array.from({ length: size }, () => new WorkerBridge<Service>(spawn));
    this.idle = [...this.bridges];
    this.limit = pLimit(size);
  }

  borrow<Result>(use: (bridge: WorkerBridge<Service>) => Promise<Result>): Promise<Result> {
    return this.limit(async () => {
      const [bridge] = this.idle.splice(0, 1);
      try {
        return await use(bridge);
      } finally {
        this.idle.unshift(bridge);
      }
    });
  }
}
