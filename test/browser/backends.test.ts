import { describe, expect, it } from 'vitest';
import { BUILD_INFO } from '../../src/engine/build-info.ts';
import { lettered } from '../fixtures/lettering.ts';
import { analyseOn, tamper } from './batch-page.ts';
import { useApp } from './harness.ts';

const app = useApp({ gpu: true });
/** Of the worst value. A wrong scale or zero point is off by far more. */
const IN_8_BITS = 0.12;

const KEEP_DEVICE = `const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (options) { return (self.device = await request.call(this, options)) }`;
const BREAK_SHADERS = `const create = GPUDevice.prototype.createShaderModule;
  GPUDevice.prototype.createShaderModule = function () { return create.call(this, { code: '@compute @workgroup_size(1) fn _start() {}' }) }`;

async function open(backend: string) {
  const page = await app.newPage();
  await tamper(page, 'gpu', KEEP_DEVICE);
  // A software GPU may take longer to start than the limit on a step.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(app.url(`batch.html?backend=${backend}`));
  return page;
}

describe.each(['wasm', 'webgpu', 'webgl'])('on %s', (backend) => {
  it('every shipped model agrees with PyTorch, and a figure is read', async () => {
    const page = await open(backend);
    expect(await page.evaluate(() => figlens.backend())).toBe(backend);
    expect(Object.keys(BUILD_INFO.models)).toEqual(expect.arrayContaining(['classifier', 'localiser', 'recogniser']));
    for (const model of Object.keys(BUILD_INFO.models)) {
      expect(await page.evaluate((name) => figlens.knownAnswerError(name, true), model), model).toBeLessThan(0.02);
      if (backend !== 'wasm') continue;
      expect(await page.evaluate((name) => figlens.knownAnswerError(name), model), model).toBeLessThan(IN_8_BITS);
    }

    const picture = lettered(520, 110, [
      { text: '10 µm', at: [20, 35], size: 18 },
      { text: 'Relative expression of β-actin', at: [150, 80], size: 18 },
    ]);
    const expectReadOn = async (running: string) => {
      const { figures } = await analyseOn(page, 'wide.png', await picture.png().toBuffer(), ['panels', 'classes']);
      expect(figures[0].text.map(({ text }) => text)).toEqual(['10 µm', 'Relative expression of β-actin']);
      expect(await page.evaluate(() => figlens.backend())).toBe(running);
    };
    await expectReadOn(backend);
    if (backend !== 'webgpu') return;

    // A lost device gives way to WASM. That is tried here, since a software GPU takes long to start.
    await page
      .workers()
      .find((worker) => worker.url().includes('/gpu-'))!
      .evaluate('device.destroy()');
    await expectReadOn('wasm');
  }, 400_000);
});

it('chooses WebGPU by itself only on a hardware adapter', async () => {
  const page = await open('auto');
  const isHardware = await page.evaluate(
    async () => (await navigator.gpu.requestAdapter())?.info.isFallbackAdapter === false,
  );
  expect(await page.evaluate(() => figlens.backend())).toBe(isHardware ? 'webgpu' : 'wasm');
});

it('passes over a GPU that fails its known-answer check, and remembers that', async () => {
  const page = await app.newPage();
  await page.addInitScript(() => (navigator.gpu.requestAdapter = async () => ({ info: { isFallbackAdapter: false } })));
  await tamper(page, 'gpu', BREAK_SHADERS);
  let checks = 0;
  page.on('request', (request) => (checks += Number(request.url().endsWith('check.bin'))));
  const visit = async () => {
    checks = 0;
    await page.goto(app.url('batch.html'));
    return [await page.evaluate(() => figlens.backend()), checks > 0];
  };
  expect(await visit()).toEqual(['wasm', true]);
  expect(await visit()).toEqual(['wasm', false]);
});
