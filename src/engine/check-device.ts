/** Runs the known answers and the timings on each backend, in workers of its own, and words the result. */
import { messageOf } from '../core/errors.ts';
import { MAIN_MODELS } from '../core/network.ts';
import { hardwareAdapter } from './backends/choose-backend.ts';
import { KNOWN_ANSWER_TOLERANCE } from './backends/model-files.ts';
import type { Timings } from './backends/time-networks.ts';
import { BUILD_INFO } from './build-info.ts';
import { leadOf } from './workers/gpu-lead.ts';
import type { GpuService } from './workers/gpu-service.ts';
import { spawnGpu, spawnVision } from './workers/spawn.ts';
import type { VisionService } from './workers/vision-service.ts';
import { WorkerBridge, type Job } from './workers/worker-bridge.ts';
import { workerCount } from './workers/worker-count.ts';

interface Checked {
  lines: string[];
  timings?: Timings;
}

export async function checkDevice(): Promise<string> {
  const adapter = await hardwareAdapter();
  const core = await check<VisionService>(spawnVision, async (vision) =>
    measure((name) => vision.knownAnswerError(name, true), await vision.timeNetworks()),
  );
  const gpu: Checked = !adapter
    ? { lines: ['This browser offers no hardware adapter.'] }
    : await check<GpuService>(spawnGpu, async (gpu) => {
        await gpu.start('webgpu');
        return measure((name) => gpu.knownAnswerError(name), await gpu.timeNetworks());
      });
  const lead = gpu.timings && core.timings && `As fast as ${leadOf(gpu.timings, core.timings).toFixed(1)} cores.`;
  return [
    [`Figlens ${BUILD_INFO.version}, build ${BUILD_INFO.build}`, navigator.userAgent],
    [`${navigator.hardwareConcurrency} cores; figures analysed at once: ${workerCount()}`],
    ['WASM, on one core', ...core.lines],
    [adapter ? `WebGPU, on ${adapter}` : 'WebGPU', ...gpu.lines, ...(lead ? [lead] : [])],
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function check<Service>(spawn: () => Worker, job: Job<Service, Checked>): Promise<Checked> {
  const bridge = new WorkerBridge<Service>(spawn);
  return bridge
    .run(job)
    .catch((error: unknown) => ({ lines: [`It cannot be used: ${messageOf(error)}`] }))
    .finally(() => bridge.stop());
}

async function measure(errorOf: (model: string) => Promise<number>, timings: Timings): Promise<Checked> {
  const lines = MAIN_MODELS.map(async (name) => {
    const error = await errorOf(name);
    const verdict = error <= KNOWN_ANSWER_TOLERANCE ? 'right' : 'WRONG';
    return `${name}: ${verdict} (off by ${error.toFixed(4)}), ${timings[name].toFixed(1)} ms`;
  });
  return { lines: await Promise.all(lines), timings };
}
