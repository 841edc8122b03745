import type { Query } from '../../library/search/query.ts';
import { tilesFound } from '../../library/search/tile-hits.ts';
import type { Figure } from '../../record/schema.ts';
import { labelsOf, type PlacedTile } from '../../record/tiles-of.ts';
import { useBlobUrl } from '../controls/hooks.ts';
import type { LoadedFigure } from '../state/library-client.ts';
import { TilePicture } from './tile-picture.tsx';
import './tiles.css';

const MOST_SHOWN = 3;

/** On a figure's card, the strips and photographs that the search has found by their labels. */
export function FoundTiles({
  loaded,
  panels,
  query,
}: {
  loaded: LoadedFigure;
  panels: Figure['panels'];
  query: Query;
}) {
  const found = tilesFound({ panels }, query);
  return found.length > 0 && <Shelf loaded={loaded} found={found} />;
}

function Shelf({ loaded: { stored, assets }, found }: { loaded: LoadedFigure; found: PlacedTile[] }) {
  const url = useBlobUrl(assets?.crop, stored.assetsId);
  return (
    assets && (
      <ul className="found-tiles" aria-label="Tiles found">
        {found.slice(0, MOST_SHOWN).map(({ id, tile }) => (
          <li key={id} aria-label={labelsOf(tile).join(', ')}>
            <TilePicture tile={tile} assets={assets} url={url} />
          </li>
        ))}
        {found.length > MOST_SHOWN && <li className="more">+{found.length - MOST_SHOWN}</li>}
      </ul>
    )
  );
}
