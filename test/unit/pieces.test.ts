import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundsOf, type Box, type Point } from '../../src/core/geometry.ts';
import { findPieces } from '../../src/stages/panels/ink/pieces.ts';
import { shrink } from '../../src/stages/panels/ink/shrink.ts';
import { Plate } from '../fixtures/plate.ts';

const SIDE = 9;

function byFlooding(ink: number[]): Box[] {
  const left = new Set(ink.flatMap((inked, i) => (inked ? [i] : [])));
  const pointOf = (i: number): Point => [i % SIDE, Math.floor(i / SIDE)];
  const boxes: Box[] = [];
  for (const seed of left) {
    const patch = [pointOf(seed)];
    left.delete(seed);
    for (const [x, y] of patch) {
      for (const i of left) {
        const [u, v] = pointOf(i);
        if (Math.abs(u - x) <= 1 && Math.abs(v - y) <= 1 && left.delete(i)) patch.push([u, v]);
      }
    }
    const [x0, y0, x1, y1] = boundsOf(patch);
    boxes.push([x0, y0, x1 + 1, y1 + 1]);
  }
  return boxes;
}

test('finds the same patches as flooding does', async () => {
  const ink = fc.array(fc.constantFrom(0, 0, 1), { minLength: SIDE ** 2, maxLength: SIDE ** 2 });
  await fc.assert(
    fc.property(ink, (pixels) => {
      expect(findPieces(Uint8Array.from(pixels), SIDE, [0, 0, SIDE, SIDE]).sort()).toEqual(byFlooding(pixels).sort());
    }),
    { seed: 1 },
  );
});

test('shrinking keeps a flat colour exactly, by any factor', async () => {
  const channel = fc.nat(255);
  await fc.assert(
    fc.property(fc.tuple(channel, channel, channel), fc.integer({ min: 2, max: 70 }), (colour, side) => {
      const { data } = shrink(new Plate(side, side, colour).pixels, 2, 1);
      expect([...data]).toEqual([...colour, 255, ...colour, 255]);
    }),
    { seed: 1 },
  );
});
