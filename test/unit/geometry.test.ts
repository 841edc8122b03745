import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { centre, compose, invert, iou, mapPoint, shareInside, union } from '../../src/core/geometry.ts';
import { resample } from '../../src/core/pixels.ts';
import { boxes, turns } from './arbitraries.ts';

const closeTo = (values) => values.map((value) => expect.closeTo(value, 6));

describe('boxes', () => {
  it('overlap symmetrically, between 0 and 1', async () => {
    await fc.assert(fc.property(boxes, boxes, (a, b) => iou(a, b) === iou(b, a) && iou(a, b) >= 0 && iou(a, b) <= 1));
  });

  it('lie wholly inside their union', async () => {
    await fc.assert(fc.property(fc.array(boxes), (all) => all.every((box) => shareInside(box, union(all)) === 1)));
  });
});

describe('matrices', () => {
  it('compose inner first, and are undone by their inverse', async () => {
    await fc.assert(
      fc.property(turns, turns, boxes.map(centre), (outer, inner, point) => {
        const both = compose(outer, inner);
        expect(mapPoint(both, point)).toEqual(closeTo(mapPoint(outer, mapPoint(inner, point))));
        expect(mapPoint(invert(both), mapPoint(both, point))).toEqual(closeTo(point));
      }),
    );
  });
});

describe('resampling', () => {
  const picture = (width, height, level) => ({
    width,
    height,
    data: Uint8ClampedArray.from({ length: width * height * 4 }, (_, i) => (i % 4 === 3 ? 255 : level(i >> 2))),
  });

  it('keeps a flat colour flat, for any region and size', async () => {
    const side = fc.integer({ min: 1, max: 20 });
    await fc.assert(
      fc.property(side, side, side, boxes, (from, width, height, region) => {
        const flat = (w, h) => picture(w, h, () => 77);
        expect(resample(flat(from, from), region, width, height)).toEqual(flat(width, height));
      }),
    );
  });

  it('averages thin lines when shrinking, so that none is lost', () => {
    const stripes = picture(8, 1, (x) => (x % 4 === 0 ? 0 : 200));
    expect(resample(stripes, [0, 0, 8, 1], 2, 1)).toEqual(picture(2, 1, () => 150));
  });
});
