import * as fc from 'fast-check';
import { ImageKind, OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { halve } from '../../src/sources/pdf/drawing/halving.ts';
import { dropIdleKnockouts } from '../../src/sources/pdf/drawing/knockouts.ts';
import type { DeferredPicture } from '../../src/sources/pdf/parser/deferred-pictures.ts';

describe('a knockout group', () => {
  /** For a group, another inside it that sets `parameter`, and one after both. */
  function knockoutsWith(parameter: [string, unknown]): boolean[] {
    const groups = [{ knockout: true }, { knockout: true }, { knockout: true }];
    const [outer, inner, next] = groups;
    dropIdleKnockouts({
      fnArray: [
        OPS.beginGroup,
        OPS.beginGroup,
        OPS.setGState,
        OPS.endGroup,
        OPS.endGroup,
        OPS.beginGroup,
        OPS.endGroup,
      ],
      argsArray: [[outer], [inner], [[parameter]], [inner], [outer], [next], [next]],
    });
    return groups.map(({ knockout }) => knockout);
  }

  it.each<[string, unknown]>([
    ['ca', 0.5],
    ['CA', 0],
    ['BM', 'multiply'],
    ['SMask', true],
  ])('stays one when %s is %s in it', (...parameter) => expect(knockoutsWith(parameter)).toEqual([true, true, false]));

  it.each<[string, unknown]>([
    ['ca', 1],
    ['LW', 0.5],
    ['BM', 'source-over'],
    ['SMask', false],
  ])('is drawn as a plain one when %s is %s in it', (...parameter) =>
    expect(knockoutsWith(parameter)).toEqual([false, false, false]),
  );
});

/** Keeps the rows that are put on it, and is its own context and bitmap. */
class Canvas {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8ClampedArray;

  constructor(width: number, height: number) {
    [this.width, this.height, this.rgba] = [width, height, new Uint8ClampedArray(4 * width * height)];
  }

  getContext = () => this;
  transferToImageBitmap = () => this;
  close = () => undefined;
  createImageData = (width: number, height: number) => ({ data: new Uint8ClampedArray(4 * width * height) });

  putImageData({ data }: ImageData, _: number, top: number): void {
    this.rgba.set(data.subarray(0, 4 * this.width * (this.height - top)), 4 * this.width * top);
  }
}

afterEach(() => vi.unstubAllGlobals());

it.each([false, true])('halves a large scan to the mean of each four pixels (stencil: %s)', async (isStencil) => {
  vi.stubGlobal('OffscreenCanvas', Canvas);
  const [width, height, stride] = [2002, 2101, 251];
  const data = Uint8Array.from({ length: stride * height }, (_, i) => Math.imul(i * i, 0x9e3779b1) >>> 24);
  const kind = isStencil ? ImageKind.RGBA_32BPP : ImageKind.GRAYSCALE_1BPP;
  const picture = { width, height, data, kind, isStencil } as DeferredPicture;
  const bitAt = (x: number, y: number) => (data[Math.min(y, height - 1) * stride + (x >> 3)] >> (7 - (x & 7))) & 1;

  const restore = halve(picture);
  expect(picture).toMatchObject({ width: 1001, height: 1051 });
  const { rgba } = picture.bitmap as unknown as Canvas;
  await fc.assert(
    fc.property(fc.nat(1000), fc.nat(1050), (x, y) => {
      const paper =
        (bitAt(2 * x, 2 * y) + bitAt(2 * x + 1, 2 * y) + bitAt(2 * x, 2 * y + 1) + bitAt(2 * x + 1, 2 * y + 1)) / 4;
      const [grey, cover] = [paper, 1 - paper].map((share) => Math.floor(255 * share));
      const at = 4 * (y * 1001 + x);
      expect([...rgba.subarray(at, at + 4)]).toEqual(isStencil ? [0, 0, 0, cover] : [grey, grey, grey, 255]);
    }),
  );
  restore?.();
  expect(picture).toMatchObject({ width, height, bitmap: undefined });
});
