/** Crops and heatmaps as picture files, and back. */
import type { Crop } from '../core/crop';
import { intersection, invert, mapBox, type Box } from '../core/geometry';
import type { Grey, Pixels } from '../core/pixels';
import { canvasOf, drawRegion, pixelsOf } from '../pictures/canvas';
import type { FigureAssets } from './types';

const THUMBNAIL_SIDE = 640;

export async function encodeAssets({ pixels, toRecord }: Crop, heat: Grey | null): Promise<FigureAssets> {
  const { width, height } = pixels;
  const canvas = canvasOf(pixels);
  const [crop, thumbnail, heatmap] = await Promise.all([
    canvas.convertToBlob(),
    thumbnailOf(canvas),
    heat && canvasOf(toPixels(heat)).convertToBlob(),
  ]);
  return { crop, thumbnail, heatmap, width, height, toRecord };
}

export function thumbnailOf(canvas: OffscreenCanvas): Promise<Blob> {
  const { width, height } = canvas;
  const small = drawRegion(canvas, [0, 0, width, height], Math.min(1, THUMBNAIL_SIDE / Math.max(width, height)));
  return small.canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
}

export async function decodeCrop(assets: FigureAssets): Promise<Pixels> {
  return pixelsOf(await drawCrop(assets, [0, 0, assets.width, assets.height]));
}

export async function cutOut(box: Box, assets: FigureAssets): Promise<Blob> {
  const inCrop = intersection(mapBox(invert(assets.toRecord), box), [0, 0, assets.width, assets.height]);
  return (await drawCrop(assets, inCrop.map(Math.round) as Box)).canvas.convertToBlob();
}

async function drawCrop(assets: FigureAssets, region: Box): Promise<OffscreenCanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(assets.crop);
  const context = drawRegion(bitmap, region);
  bitmap.close();
  return context;
}

function toPixels({ width, height, data }: Grey): Pixels {
  const rgba = new Uint8ClampedArray(data.length * 4).fill(255);
  for (let i = 0; i < data.length; i++) rgba[4 * i] = rgba[4 * i + 1] = rgba[4 * i + 2] = data[i];
  return { width, height, data: rgba };
}
