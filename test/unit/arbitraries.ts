import * as fc from 'fast-check';
import type { Box, Matrix } from '../../src/core/geometry.ts';

const place = fc.integer({ min: -200, max: 200 });
const size = fc.integer({ min: 1, max: 300 });

export const boxes = fc.tuple(place, place, size, size).map(([x, y, w, h]): Box => [x, y, x + w, y + h]);

/** Rotations with a shift. */
export const turns = fc.tuple(fc.integer({ min: 0, max: 359 }), place, place).map(([degrees, x, y]): Matrix => {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [cos, sin, -sin, cos, x, y];
});
