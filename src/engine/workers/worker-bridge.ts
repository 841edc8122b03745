import { wrap, type Remote } from 'comlink';
import pLimit from 'p-limit';
import { DownloadError, isInputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';

/** `stillAlive` restarts the clock, for a job of many steps. */
export type Job<Service, Result> = (service: Remote<Service>, stillAlive: () => void) => Promise<Result>;

const IDLE_MS = 30_000;

/** Owns one worker and gives it one job at a time. After a crash, a hang or a cancel, the next job gets a new one. */
export class WorkerBridge<Service> {
  private running?: { worker: Worker; service: Remote<Service> };
  private readonly queue = pLimit(1);
  private readonly spawn: () => Worker;
  private holders = 0;
  private idleness?: ReturnType<typeof setTimeout>;

  constructor(spawn: () => Worker) {
    this.spawn = spawn;
  }

  run<Result>(job: Job<Service, Result>, signal?: AbortSignal): Promise<Result> {
    return this.queue(async () => {
      signal?.throwIfAborted();
      const { worker, service } = (this.running ??= this.start());
      const finished = new AbortController();
      let timer: ReturnType<typeof setTimeout> | undefined;
      try {
        return await new Promise<Result>((resolve, reject: (reason: unknown) => void) => {
          const stillAlive = (): void => {
            clearTimeout(timer);
            const hung = (): void => reject(new Error(`One step took more than the limit of ${LIMITS.stepSeconds} s.`));
            timer = setTimeout(hung, LIMITS.stepSeconds * 1000);
          };
          worker.addEventListener('error', (event) => reject(toError(event)), finished);
          signal?.addEventListener('abort', () => reject(signal.reason as Error), finished);
          stillAlive();
          job(service, stillAlive).then(resolve, reject);
        });
      } catch (error) {
        if (!isInputError(error)) this.stop();
        throw error;
      } finally {
        clearTimeout(timer);
        finished.abort();
      }
    });
  }

  /** Keeps the worker for `use`. It is ended, to give its memory back, when nobody has held it for a while. */
  async hold<Result>(use: (bridge: this) => Promise<Result>): Promise<Result> {
    clearTimeout(this.idleness);
    this.holders++;
    try {
      return await use(this);
    } finally {
      if (--this.holders === 0) this.idleness = setTimeout(() => void this.retire(), IDLE_MS);
    }
  }

  /** Ends the worker once its queued jobs are done. */
  retire(): Promise<void> {
    return this.queue(() => this.stop());
  }

  private start(): { worker: Worker; service: Remote<Service> } {
    const worker = this.spawn();
    return { worker, service: wrap<Service>(worker) };
  }

  /** Ends the worker at once. */
  stop(): void {
    this.running?.worker.terminate();
    this.running = undefined;
  }
}

/** A worker whose script cannot be fetched fires a plain event, without a message. */
function toError(event: ErrorEvent): Error {
  return event.message
    ? new Error(`A worker crashed: ${event.message}`)
    : new DownloadError('A part of the app', event);
}

/** The bridges replace a worker that failed, so the second try starts afresh. A cancelled one stops at once. */
export async function retryOnce<Result>(attempt: () => Promise<Result>): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    if (isInputError(error)) throw error;
    return attempt();
  }
}
