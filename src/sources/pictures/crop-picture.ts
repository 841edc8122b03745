import type { Crop } from '../crop.ts';
import { area, compose, height, invert, mapBox, TURNS, width } from '../../core/geometry.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Placement } from '../../record/schema.ts';
import { blankCanvas, pixelsOf } from './canvas.ts';

export function cropPicture(picture: CanvasImageSource, { box, rotation }: Placement): Crop {
  const scale = Math.min(1, Math.sqrt(LIMITS.cropPixels / area(box)));
  const toTurned = compose(TURNS[rotation], [scale, 0, 0, scale, 0, 0]);
  const turned = mapBox(toTurned, box);
  const toCrop = compose([1, 0, 0, 1, -turned[0], -turned[1]], toTurned);
  const context = blankCanvas(width(turned), height(turned));
  context.setTransform(...toCrop);
  context.drawImage(picture, 0, 0);
  return { pixels: pixelsOf(context), toRecord: invert(toCrop), pdfText: [], pictures: null };
}
