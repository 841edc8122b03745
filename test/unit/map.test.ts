import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { distance, type Point } from '../../src/core/geometry.ts';
import { sketch } from '../../src/library/map/sketch.ts';
import { snapToGrid } from '../../src/library/map/grid.ts';
import { mapService } from '../../src/library/map/map-service.ts';
import { featureMaker } from '../fixtures/features.ts';

const make = featureMaker();
const layOut = (features: Float32Array[]) => mapService.layOut(sketch(features), () => {});

it('lays each panel beside one of its kind, the same way every time', () => {
  const features = [0, 1, 2, 3].flatMap((kind) => make(kind, 40));
  const { cells } = layOut(features);
  const strays = cells.filter((cell, i) => {
    const nearest = [...cells.keys()]
      .filter((j) => j !== i)
      .sort((a, b) => distance(cells[a], cell) - distance(cells[b], cell))[0];
    return Math.floor(nearest / 40) !== Math.floor(i / 40);
  });
  expect(strays.length).toBeLessThan(4);
  expect(layOut(features).cells).toEqual(cells);
});

it.each([1, 2, 3, 30])('lays out %i copies of one panel', (count) => {
  const { cells } = layOut(Array(count).fill(make(0, 1)[0]));
  expect(new Set(cells.map(String)).size).toBe(count);
});

it('gives every point a cell of its own inside the grid', async () => {
  const point = fc.tuple(fc.integer({ min: -5, max: 5 }), fc.integer({ min: -5, max: 5 }));
  await fc.assert(
    fc.property(fc.array(point, { minLength: 1, maxLength: 200 }), (points: Point[]) => {
      const { columns, rows, cells } = snapToGrid(points);
      expect(new Set(cells.map(String)).size).toBe(points.length);
      expect(cells.filter(([x, y]) => !(x >= 0 && x < columns && y >= 0 && y < rows))).toEqual([]);
    }),
  );
});
