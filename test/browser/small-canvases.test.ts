import { deflateSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { iou } from '../../src/core/geometry.ts';
import { plain, TOP } from '../fixtures/layout-parts.ts';
import { toPdf } from '../fixtures/paper.ts';
import { analyseOn } from './batch-page.ts';
import { useApp } from './harness.ts';

const app = useApp();
const [width, height] = [5000, 3600];

/** Gives every worker the canvases of Safari on iOS. */
const SMALL_CANVASES = `{
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (...args) {
    return this.width * this.height > 4096 ** 2 || this.width > 32767 ? null : getContext.apply(this, args);
  };
}`;

it('needs no canvas larger than iOS allows', async () => {
  const page = await app.newPage({ userAgent: 'Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Safari/604.1' });
  await page.route(/\/assets\/(page|vision)-[\w-]{8}\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: SMALL_CANVASES + (await response.text()) });
  });
  await page.goto(app.url('batch.html?backend=wasm'));
  const analyse = (name: string, bytes: Uint8Array) => analyseOn(page, name, bytes, ['text', 'panels', 'classes']);

  const entries = {
    ColorSpace: 'DeviceGray',
    BitsPerComponent: 1,
    Filter: 'FlateDecode',
    Width: width,
    Height: height,
  };
  const paper = await toPdf(plain().image(TOP, entries, deflateSync(Buffer.alloc((width * height) / 8))));
  const record = await analyse('large.pdf', paper);
  expect(record.problems).toEqual([]);
  expect(iou(record.figures[0].box, TOP)).toBeGreaterThan(0.95);
});
