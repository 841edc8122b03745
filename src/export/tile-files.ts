import { cutOut } from '../engine/figure-assets.ts';
import type { FigureAssets } from '../engine/types.ts';
import type { Tile } from '../record/tile.ts';
import { pixelsOf } from '../sources/pictures/canvas.ts';
import { imagejTiff } from './imagej-tiff.ts';

/** Each tile's pixels as they are in the crop. */
export function tileFiles(tiles: Tile[], assets: FigureAssets): Promise<Blob[]> {
  const unitsPerPixel = Math.hypot(assets.toRecord[0], assets.toRecord[1]);
  const boxes = tiles.map(({ box }) => box);
  return cutOut(boxes, assets, (part, index) => {
    const scale = tiles[index].scaleBar?.metresPerUnit;
    if (!scale) return part.canvas.convertToBlob();
    return new Blob([imagejTiff(pixelsOf(part), scale * unitsPerPixel)], { type: 'image/tiff' });
  });
}
