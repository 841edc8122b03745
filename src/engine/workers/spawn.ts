export const spawnPages = (): Worker =>
  new Worker(new URL('../../../workers/page.ts', import.meta.url), { type: 'module' });
export const spawnVision = (): Worker =>
  new Worker(new URL('../../../workers/vision.ts', import.meta.url), { type: 'module' });
export const spawnGpu = (): Worker =>
  new Worker(new URL('../../../workers/gpu.ts', import.meta.url), { type: 'module' });
