/** Counts what the app asks of WebGPU, by wrapping the browser's own functions before the GPU worker starts. */
import type { Page } from 'playwright-core';
import type { Measures } from '../support.ts';

const GPU_WORKER = /\/gpu-[\w-]+\.js$/;

const COUNTING = `
self.counts = {};
for (const [kind, method, name, amount = () => 1] of [
  [GPUComputePassEncoder, 'dispatchWorkgroups', 'dispatches'],
  [GPUDevice, 'createComputePipeline', 'compilations'],
  [GPUDevice, 'createComputePipelineAsync', 'compilations ahead'],
  [GPUBuffer, 'mapAsync', 'read-backs'],
  [GPUBuffer, 'mapAsync', 'MB read back', (buffer) => buffer.size / 1e6],
  [GPUDevice, 'createBuffer', 'MB uploaded', (_, buffer) => (buffer.mappedAtCreation ? buffer.size / 1e6 : 0)],
  [GPUDevice, 'createBuffer', 'MB allocated', (_, buffer) => buffer.size / 1e6],
  [GPUBuffer, 'destroy', 'MB freed', (buffer) => buffer.size / 1e6],
]) {
  const original = kind.prototype[method];
  counts[name] = 0;
  kind.prototype[method] = function (...values) {
    counts[name] += amount(this, ...values);
    return original.apply(this, values);
  };
}
`;

/** Call before the page loads. The function that it gives reads the totals so far; there are none on WASM. */
export async function countGpuWork(page: Page): Promise<() => Promise<Measures>> {
  await page.route(GPU_WORKER, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: COUNTING + (await response.text()) });
  });
  return async () => {
    const worker = page.workers().find((it) => GPU_WORKER.test(it.url()));
    return (await worker?.evaluate<Measures>('counts')) ?? {};
  };
}
