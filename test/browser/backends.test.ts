import { describe, expect, it } from 'vitest';
import { BUILD_INFO } from '../../src/engine/build-info.ts';
import { lettered } from '../fixtures/lettering.ts';
import { analyseOn } from './batch-page.ts';
import { useApp } from './harness.ts';

const app = useApp();
/** Of the worst value. A wrong scale or zero point is off by far more. */
const IN_8_BITS = 0.12;

async function open(backend: string) {
  const page = await app.newPage();
  await page.goto(app.url(`batch.html?backend=${backend}`));
  return page;
}

describe.each(['wasm', 'webgpu', 'webgl'])('on %s', (backend) => {
  it('every shipped model agrees with PyTorch, and a figure is read across the seam of two tiles', async () => {
    const page = await open(backend);
    expect(await page.evaluate(() => figlens.backend())).toBe(backend);
    expect(Object.keys(BUILD_INFO.models)).toEqual(expect.arrayContaining(['classifier', 'localiser', 'recogniser']));
    for (const model of Object.keys(BUILD_INFO.models)) {
      expect(await page.evaluate((name) => figlens.knownAnswerError(name, true), model), model).toBeLessThan(0.02);
      expect(await page.evaluate((name) => figlens.knownAnswerError(name), model), model).toBeLessThan(IN_8_BITS);
    }

    const picture = lettered(520, 110, [
      { text: '10 µm', at: [20, 35], size: 18 },
      { text: 'Relative expression of β-actin', at: [150, 80], size: 18 },
    ]);
    const { figures } = await analyseOn(page, 'wide.png', await picture.png().toBuffer(), ['panels', 'classes']);
    expect(figures[0].text.map(({ text }) => text)).toEqual(['10 µm', 'Relative expression of β-actin']);
    // A GPU that failed would have given way to WASM.
    expect(await page.evaluate(() => figlens.backend())).toBe(backend);
  });
});

it('chooses WebGPU by itself only on a hardware adapter', async () => {
  const page = await open('auto');
  const isHardware = await page.evaluate(
    async () => (await navigator.gpu.requestAdapter())?.info.isFallbackAdapter === false,
  );
  expect(await page.evaluate(() => figlens.backend())).toBe(isHardware ? 'webgpu' : 'wasm');
});

it('leaves a GPU that is slower than a core, and remembers that', async () => {
  const page = await app.newPage();
  // The software adapter poses as hardware.
  await page.evaluateOnNewDocument(() => {
    Object.defineProperties(GPUAdapterInfo.prototype, {
      isFallbackAdapter: { value: false },
      architecture: { value: 'slow' },
    });
  });
  const started = [];
  page.on('workercreated', (worker) => started.push(worker.url()));
  const visit = async () => {
    started.length = 0;
    await page.goto(app.url('batch.html'));
    return [await page.evaluate(() => figlens.backend()), started.some((url) => url.includes('/gpu-'))];
  };
  expect(await visit()).toEqual(['wasm', true]);
  expect(await visit()).toEqual(['wasm', false]);
});
