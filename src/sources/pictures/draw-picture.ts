/** Draws parts of a picture, on no canvas larger than every browser allows. */
import {
  compose,
  height,
  intersection,
  invert,
  mapBox,
  TURNS,
  width,
  type Box,
  type Matrix,
} from '../../core/geometry.ts';
import { resample, type Pixels } from '../../core/pixels.ts';
import { limitScale } from '../../core/surface.ts';
import type { Placement } from '../../record/schema.ts';
import type { Crop } from '../crop.ts';
import { blankCanvas, canvasOf, pixelsOf } from './canvas.ts';
import { displayedSize, type Picture } from './picture-file.ts';

export function cropPicture(picture: Picture, { box, rotation }: Omit<Placement, 'page'>): Crop {
  const { context, toCanvas } = draw(picture, box, rotation, 1);
  return { pixels: pixelsOf(context), toRecord: invert(toCanvas), pdfText: [], pictures: null };
}

/** The whole picture, `pixelWidth` wide if the limits allow. `width` and `height` are its own size. */
export function renderPicture(picture: Picture, pixelWidth: number) {
  const { width, height } = displayedSize(picture.image, picture.orientation);
  return { canvas: draw(picture, [0, 0, width, height], 0, pixelWidth / width).context.canvas, width, height };
}

function draw({ image, orientation }: Picture, box: Box, rotation: Placement['rotation'], wantedScale: number) {
  const scale = limitScale(wantedScale, width(box), height(box));
  const turned = mapBox(TURNS[rotation], box);
  const context = blankCanvas(scale * width(turned), scale * height(turned));
  const frame: Box = [0, 0, context.canvas.width, context.canvas.height];
  const toCanvas = compose(stretch(turned, frame), TURNS[rotation]);
  const fromImage = compose(toCanvas, upright(orientation, image.width, image.height));
  context.setTransform(...fromImage);
  if ('data' in image) drawPixels(context, image, mapBox(invert(fromImage), frame));
  else context.drawImage(image, 0, 0);
  return { context, toCanvas };
}

/** Of pixels too many for a canvas, only `region` is put on one, and scaled down if need be. */
function drawPixels(context: OffscreenCanvasRenderingContext2D, pixels: Pixels, region: Box): void {
  const whole: Box = [0, 0, pixels.width, pixels.height];
  const fits = limitScale(1, pixels.width, pixels.height) === 1;
  const part = fits ? whole : (intersection(region, whole).map(Math.round) as Box);
  const scale = limitScale(1, width(part), height(part));
  const [across, down] = [width(part), height(part)].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = canvasOf(fits ? pixels : resample(pixels, part, across, down));
  context.drawImage(canvas, part[0], part[1], width(part), height(part));
  canvas.width = 0;
}

function stretch(from: Box, to: Box): Matrix {
  const [x, y] = [width(to) / width(from), height(to) / height(from)];
  return [x, 0, 0, y, to[0] - x * from[0], to[1] - y * from[1]];
}

/** From a stored picture of that size to the displayed one. */
function upright(orientation: number, width: number, height: number): Matrix {
  const byOrientation: Record<number, Matrix | undefined> = {
    2: [-1, 0, 0, 1, width, 0],
    3: [-1, 0, 0, -1, width, height],
    4: [1, 0, 0, -1, 0, height],
    5: [0, 1, 1, 0, 0, 0],
    6: [0, 1, -1, 0, height, 0],
    7: [0, -1, -1, 0, height, width],
    8: [0, -1, 1, 0, 0, width],
  };
  return byOrientation[orientation] ?? [1, 0, 0, 1, 0, 0];
}
