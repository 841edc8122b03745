import type { Crop } from '../core/crop';
import { area, compose, height, invert, width, type Matrix } from '../core/geometry';
import { LIMITS } from '../core/limits';
import type { Placement } from '../core/record';
import { blankCanvas, pixelsOf } from './canvas';

const TURNS: Record<Placement['rotation'], (width: number, height: number) => Matrix> = {
  0: () => [1, 0, 0, 1, 0, 0],
  90: (width) => [0, 1, -1, 0, width, 0],
  180: (width, height) => [-1, 0, 0, -1, width, height],
  270: (_, height) => [0, -1, 1, 0, 0, height],
};

export function cropPicture(picture: ImageBitmap, { box, rotation }: Placement): Crop {
  const scale = Math.min(1, Math.sqrt(LIMITS.cropPixels / area(box)));
  const [across, down] = rotation % 180 ? [height(box), width(box)] : [width(box), height(box)];
  const context = blankCanvas(across * scale, down * scale);
  const turn = TURNS[rotation](context.canvas.width, context.canvas.height);
  const toCrop = compose(turn, [scale, 0, 0, scale, -box[0] * scale, -box[1] * scale]);
  context.setTransform(...toCrop);
  context.drawImage(picture, 0, 0);
  return { pixels: pixelsOf(context), toRecord: invert(toCrop), pdfText: [], pictures: null };
}
