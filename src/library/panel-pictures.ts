/** Small pictures of single panels. */
import { height, width, type Box } from '../core/geometry.ts';
import { inCrop } from '../engine/figure-assets.ts';
import type { FigureAssets } from '../engine/types.ts';
import { drawRegion } from '../sources/pictures/canvas.ts';

/** Each of `boxes` at most `side` pixels long. The figure's thumbnail serves where it is sharp enough. */
export async function drawPanels(assets: FigureAssets, boxes: Box[], side: number): Promise<OffscreenCanvas[]> {
  const longSide = (box: Box) => Math.max(width(box), height(box), 1);
  const regions = boxes.map((box) => inCrop(box, assets));
  let image = await createImageBitmap(assets.thumbnail);
  const shrunk = image.width / assets.width;
  if (shrunk < 1 && regions.some((region) => longSide(region) * shrunk < side)) {
    image.close();
    image = await createImageBitmap(assets.crop);
  }
  const canvases = regions.map((full) => {
    const region = full.map((at) => (at * image.width) / assets.width) as Box;
    return drawRegion(image, region, Math.min(1, side / longSide(region))).canvas;
  });
  image.close();
  return canvases;
}
