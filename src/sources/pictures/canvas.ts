import { height, width, type Box } from '../../core/geometry.ts';
import type { Pixels } from '../../core/pixels.ts';
import { createSurface } from '../../core/surface.ts';

export function blankCanvas(pixelWidth: number, pixelHeight: number): OffscreenCanvasRenderingContext2D {
  const { canvas, context } = createSurface(pixelWidth, pixelHeight);
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  return context;
}

/** Draws `region` of the image, scaled, over white. */
export function drawRegion(image: CanvasImageSource, region: Box, scale = 1): OffscreenCanvasRenderingContext2D {
  const context = blankCanvas(width(region) * scale, height(region) * scale);
  const { canvas } = context;
  context.drawImage(image, region[0], region[1], width(region), height(region), 0, 0, canvas.width, canvas.height);
  return context;
}

/** Also frees the canvas, which the garbage collector would be slow to do. */
export function pixelsOf(context: OffscreenCanvasRenderingContext2D): Pixels {
  const { width, height, data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  context.canvas.width = 0;
  return { width, height, data };
}

export function canvasOf({ width, height, data }: Pixels): OffscreenCanvas {
  const context = blankCanvas(width, height);
  context.putImageData(new ImageData(data, width, height), 0, 0);
  return context.canvas;
}

/** Paints `boxes`, in the canvas's own pixels, white. */
export function blankOut(context: OffscreenCanvasRenderingContext2D, boxes: Box[]): void {
  context.resetTransform();
  context.fillStyle = 'white';
  for (const box of boxes) context.fillRect(box[0], box[1], width(box), height(box));
}
