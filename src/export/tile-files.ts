import type { Box } from '../core/geometry.ts';
import { inCrop } from '../engine/figure-assets.ts';
import type { FigureAssets } from '../engine/types.ts';
import type { Tile } from '../record/tile.ts';
import { drawRegion, pixelsOf } from '../sources/pictures/canvas.ts';
import { imagejTiff } from './imagej-tiff.ts';

/** Each tile's pixels as they are in the crop, which is decoded once for them all. */
export async function tileFiles(tiles: Tile[], assets: FigureAssets): Promise<Blob[]> {
  if (tiles.length === 0) return [];
  const crop = await createImageBitmap(assets.crop);
  const unitsPerPixel = Math.hypot(assets.toRecord[0], assets.toRecord[1]);
  const files = tiles.map(async (tile) => {
    const context = drawRegion(crop, inCrop(tile.box, assets).map(Math.round) as Box);
    const scale = tile.scaleBar?.metresPerUnit;
    if (!scale) return context.canvas.convertToBlob();
    return new Blob([imagejTiff(pixelsOf(context), scale * unitsPerPixel)], { type: 'image/tiff' });
  });
  return Promise.all(files).finally(() => crop.close());
}
