/** A figure's tiles and scale bars, drawn over it in the crop's pixels. */
import { boundsOf, grow, intersection, invert, mapBox, quadOf, type Box } from '../../core/geometry.ts';
import type { FigureAssets } from '../../engine/types.ts';
import type { Query } from '../../library/search/query.ts';
import { tilesFound } from '../../library/search/tile-hits.ts';
import type { StoredFigure } from '../../library/storage/rows.ts';
import { roundBox } from '../../record/coordinates.ts';
import { labelsOf, tilesOf } from '../../record/tiles-of.ts';
import { pointed, pointing, type Part } from '../figure/focus.ts';
import { ShapeEditor } from '../stage/shape-editor.tsx';
import { rectOf } from '../stage/shapes.ts';
import { Tag } from '../stage/tag.tsx';
import { correctLatest } from '../state/correcting.ts';
import { useStore } from '../state/store.ts';
import { tileEdit, tileRemoval } from './tile-edits.ts';
import './tiles.css';

interface Props {
  stored: StoredFigure;
  assets: FigureAssets;
  chosen: Part | null;
}

/** When not `shown`, a tile is outlined only while it is found, pointed at or chosen. */
export function TileOverlay({
  stored: { figure },
  assets,
  chosen,
  query,
  shown,
}: Props & { query: Query; shown: boolean }) {
  const at = useStore(pointed);
  const toCrop = invert(assets.toRecord);
  const found = new Set(tilesFound(figure, query).map(({ id }) => id));
  const tiles = tilesOf(figure);
  const lit = tiles.find(({ id }) => id === at) ?? tiles.find(({ id }) => id === chosen);
  const name =
    lit && [...labelsOf(lit.tile), ...(lit.tile.scaleBar?.text ? [`bar ${lit.tile.scaleBar.text}`] : [])].join(' · ');
  return (
    <>
      {tiles.map(({ id, tile: { box, scaleBar } }) => {
        const isLit = id === at || id === chosen;
        return (
          (shown || isLit || found.has(id)) && (
            <g key={id} data-part={id} {...pointing(id)}>
              <rect className="tile" data-lit={isLit} data-found={found.has(id)} {...rectOf(mapBox(toCrop, box))} />
              {isLit && scaleBar && <rect className="tile" {...rectOf(grow(mapBox(toCrop, scaleBar.box), 3))} />}
            </g>
          )
        );
      })}
      {lit && name && (
        <Tag at={quadOf(mapBox(toCrop, lit.tile.box))[0]} kind="of-line">
          {name}
        </Tag>
      )}
    </>
  );
}

export function TileEditor({ stored, assets, chosen, onTap }: Props & { onTap: (target: Element) => void }) {
  const placed = tilesOf(stored.figure).find(({ id }) => id === chosen);
  const within: Box = [0, 0, assets.width, assets.height];
  return (
    placed && (
      <ShapeEditor
        label="The tile's box"
        onTapBeneath={onTap}
        quad={quadOf(mapBox(invert(assets.toRecord), placed.tile.box))}
        within={within}
        onChange={(to) =>
          correctLatest(
            stored,
            tileEdit(placed, { box: roundBox(mapBox(assets.toRecord, intersection(boundsOf(to), within))) }),
          )
        }
        onDelete={() => void correctLatest(stored, tileRemoval(placed))}
      />
    )
  );
}
