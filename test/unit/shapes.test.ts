import { describe, expect, it } from 'vitest';
import { quadOf } from '../../src/core/geometry.ts';
import { dragGrip } from '../../src/ui/stage/shapes.ts';

describe('dragging', () => {
  it('lengthens a line that reads upwards along its own direction', () => {
    const upwards = dragGrip(
      [
        [0, 40],
        [0, 0],
        [10, 0],
        [10, 40],
      ],
      [1, 0],
      [3, -20],
      1,
    );
    expect(upwards).toEqual([
      [0, 40],
      [0, -20],
      [10, -20],
      [10, 40],
    ]);
  });

  it('never turns a box inside out', () => {
    expect(dragGrip(quadOf([0, 0, 16, 16]), [-1, -1], [99, 99], 4)).toEqual(quadOf([12, 12, 16, 16]));
  });
});
