import { height, invert, mapBox, width } from '../../core/geometry.ts';
import type { FigureAssets } from '../../engine/types.ts';
import type { Tile } from '../../record/tile.ts';

/** `url` is that of the figure's crop. */
export function TilePicture({ tile, assets, url }: { tile: Tile; assets: FigureAssets; url: string | undefined }) {
  const box = mapBox(invert(assets.toRecord), tile.box);
  const viewBox = [box[0], box[1], width(box), height(box)].join(' ');
  return (
    <svg className="tile-picture" viewBox={viewBox} aria-hidden>
      {/* The inner frame clips the crop to the tile. */}
      <svg x={box[0]} y={box[1]} width={width(box)} height={height(box)} viewBox={viewBox}>
        <image href={url} width={assets.width} height={assets.height} />
      </svg>
    </svg>
  );
}
