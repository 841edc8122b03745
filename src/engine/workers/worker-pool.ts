import type { Remote } from 'comlink';
import pLimit, { type LimitFunction } from 'p-limit';
import { WorkerBridge } from './worker-bridge.ts';

/**
 * Lends out up to `size` workers. The last one returned goes out first, so that no more start than the work needs.
 * A worker's memory never shrinks, so it is replaced after `loansEach` loans, and ended when it is left idle.
 */
export class WorkerPool<Service> {
  readonly bridges: WorkerBridge<Service>[];
  private readonly idle: { bridge: WorkerBridge<Service>; loans: number }[];
  private readonly limit: LimitFunction;
  private readonly loansEach: number;

  constructor(size: number, loansEach: number, spawn: () => Worker) {
    this.bridges = Array.from({ length: size }, () => new WorkerBridge<Service>(spawn));
    this.idle = this.bridges.map((bridge) => ({ bridge, loans: 0 }));
    this.limit = pLimit(size);
    this.loansEach = loansEach;
  }

  /** Runs `job` in the worker that goes out next, if any is idle. */
  async prepareNext(job: (service: Remote<Service>, bridge: WorkerBridge<Service>) => Promise<void>): Promise<void> {
    await this.idle.at(0)?.bridge.hold((bridge) => bridge.run((service) => job(service, bridge)));
  }

  borrow<Result>(use: (bridge: WorkerBridge<Service>) => Promise<Result>): Promise<Result> {
    return this.limit(async () => {
      const [lent] = this.idle.splice(0, 1);
      try {
        return await lent.bridge.hold(use);
      } finally {
        if (++lent.loans % this.loansEach === 0) void lent.bridge.retire();
        this.idle.unshift(lent);
      }
    });
  }
}
