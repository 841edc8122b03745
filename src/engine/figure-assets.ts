/** Crops and heatmaps as picture files, and back. */
import type { Crop } from '../sources/crop.ts';
import { intersection, invert, mapBox, type Box } from '../core/geometry.ts';
import type { Grey, Pixels } from '../core/pixels.ts';
import { canvasOf, drawRegion, pixelsOf } from '../sources/pictures/canvas.ts';
import type { FigureAssets } from './types.ts';

const THUMBNAIL_SIDE = 640;

export async function encodeCrop({ pixels, toRecord, ...drawn }: Crop): Promise<FigureAssets> {
  const [crop, thumbnail] = await withCanvasOf(pixels, (canvas) =>
    Promise.all([canvas.convertToBlob(), shrunk(canvas)]),
  );
  const drawing = new Blob([JSON.stringify(drawn)]);
  return { crop, thumbnail, heatmap: null, drawing, width: pixels.width, height: pixels.height, toRecord };
}

export const encodeHeatmap = (heat: Grey): Promise<Blob> =>
  withCanvasOf(toPixels(heat), (canvas) => canvas.convertToBlob());

export const thumbnailOf = (pixels: Pixels): Promise<Blob> => withCanvasOf(pixels, shrunk);

function shrunk(canvas: OffscreenCanvas): Promise<Blob> {
  const { width, height } = canvas;
  const small = drawRegion(canvas, [0, 0, width, height], Math.min(1, THUMBNAIL_SIDE / Math.max(width, height)));
  return small.canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
}

/** Frees the canvas afterwards, which the garbage collector would be slow to do. */
function withCanvasOf<Result>(pixels: Pixels, use: (canvas: OffscreenCanvas) => Promise<Result>): Promise<Result> {
  const canvas = canvasOf(pixels);
  return use(canvas).finally(() => (canvas.width = 0));
}

export async function decodeCrop(assets: FigureAssets): Promise<Crop> {
  const pixels = await decodePicture(assets.crop);
  const drawn = JSON.parse((await assets.drawing?.text()) ?? '{}') as Partial<Crop>;
  return { pdfText: [], pictures: null, ...drawn, pixels, toRecord: assets.toRecord };
}

export async function decodePicture(picture: Blob): Promise<Pixels> {
  const bitmap = await createImageBitmap(picture);
  const context = drawRegion(bitmap, [0, 0, bitmap.width, bitmap.height]);
  bitmap.close();
  return pixelsOf(context);
}

/** The part of the crop that a box of the record covers. */
export function inCrop(box: Box, { toRecord, width, height }: FigureAssets): Box {
  return intersection(mapBox(invert(toRecord), box), [0, 0, width, height]);
}

/** What `encode` makes of each box's pixels. The crop is decoded once for them all. */
export async function cutOut(
  boxes: Box[],
  assets: FigureAssets,
  encode: (part: OffscreenCanvasRenderingContext2D, index: number) => Blob | Promise<Blob> = (part) =>
    part.canvas.convertToBlob(),
): Promise<Blob[]> {
  if (boxes.length === 0) return [];
  const crop = await createImageBitmap(assets.crop);
  const files = boxes.map(async (box, index) => {
    const part = drawRegion(crop, inCrop(box, assets).map(Math.round) as Box);
    const file = await encode(part, index);
    part.canvas.width = 0;
    return file;
  });
  return Promise.all(files).finally(() => crop.close());
}

function toPixels({ width, height, data }: Grey): Pixels {
  const rgba = new Uint8ClampedArray(data.length * 4).fill(255);
  for (let i = 0; i < data.length; i++) rgba[4 * i] = rgba[4 * i + 1] = rgba[4 * i + 2] = data[i];
  return { width, height, data: rgba };
}
