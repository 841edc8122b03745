import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { isDamagedJpeg } from '../../src/sources/pdf/parser/jpeg-check.ts';
import { NOISE, noisyJpeg } from '../fixtures/damaged-pdfs.ts';

it('passes a sound JPEG of any shape and coding, and fails it when it is cut short', async () => {
  const side = fc.integer({ min: 20, max: 90 });
  const coding = fc.record({ progressive: fc.boolean(), chromaSubsampling: fc.constantFrom('4:2:0', '4:4:4') });
  await fc.assert(
    fc.asyncProperty(
      side,
      side,
      fc.constantFrom('b-w', 'srgb', 'cmyk'),
      coding,
      async (width, height, space, options) => {
        const raw = { width, height, channels: 3 } as const;
        const jpeg = await sharp(NOISE.subarray(0, 3 * width * height), { raw })
          .toColourspace(space)
          .jpeg(options)
          .toBuffer();
        expect([isDamagedJpeg(jpeg), isDamagedJpeg(jpeg.subarray(0, -20))]).toEqual([false, true]);
      },
    ),
    { numRuns: 20 },
  );
});

it('finds a hole anywhere in a progressive JPEG', async () => {
  const raw = { width: 100, height: 100, channels: 3 } as const;
  const jpeg = await sharp(NOISE, { raw }).jpeg({ progressive: true, quality: 95 }).toBuffer();
  const holed = (at: number) => Buffer.concat([jpeg.subarray(0, at), Buffer.alloc(200), jpeg.subarray(at + 200)]);
  await fc.assert(fc.property(fc.integer({ min: 300, max: jpeg.length - 300 }), (at) => isDamagedJpeg(holed(at))));
});

it('comes to an end on any damage', async () => {
  const jpeg = await noisyJpeg(3);
  await fc.assert(
    fc.property(fc.nat(700), fc.nat(255), (at, byte) => typeof isDamagedJpeg(jpeg.with(at, byte)) === 'boolean'),
  );
});
