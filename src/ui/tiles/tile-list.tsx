import { Copy, Download, Trash2 } from 'lucide-react';
import { distance, grow, height, invert, mapBox, width, type Box } from '../../core/geometry.ts';
import { documentStem, safeName, tileName } from '../../export/names.ts';
import type { Query } from '../../library/search/query.ts';
import { tilesFound } from '../../library/search/tile-hits.ts';
import type { StoredAssets, StoredFigure } from '../../library/storage/rows.ts';
import { roundBox } from '../../record/coordinates.ts';
import { labelsOf, lengthText, scaleBarOf, tilesOf, type PlacedTile } from '../../record/tiles-of.ts';
import { lengthInLabel } from '../../stages/tiles/scale/lengths.ts';
import { IconButton } from '../controls/button.tsx';
import { CommitField } from '../controls/commit-field.tsx';
import { useBlobUrl } from '../controls/hooks.ts';
import { bringIntoView, correcting, pointed, pointing, type Choosing } from '../figure/focus.ts';
import { Section } from '../figure/section.tsx';
import { correctLatest } from '../state/correcting.ts';
import { copyRegion, download } from '../state/exporting.ts';
import { findDocument, type LoadedFigure } from '../state/library-client.ts';
import { notify, report } from '../state/notices.ts';
import { useStore, useStorePart } from '../state/store.ts';
import { holds, ruled, type Stretch } from './measuring.ts';
import { tileEdit, tileRemoval } from './tile-edits.ts';
import { TilePicture } from './tile-picture.tsx';

/** Those of the chosen panel, or else of the whole figure. */
export function TileList({
  loaded: { stored, assets },
  query,
  chosen,
  choose,
}: Choosing & { loaded: LoadedFigure; query: Query }) {
  const url = useBlobUrl(assets?.crop, stored.assetsId);
  const isPanelChosen = stored.figure.panels.some(({ id }) => id === chosen);
  const tiles = tilesOf(stored.figure).filter(({ panel }) => !isPanelChosen || panel.id === chosen);
  if (!assets || tiles.length === 0) return null;
  const found = new Set(tilesFound(stored.figure, query).map(({ id }) => id));
  const open = tiles.find(({ id }) => id === chosen);
  return (
    <Section name="Tiles" tally={tiles.length} corrected={tiles.some(({ panel }) => panel.edited?.includes('tiles'))}>
      <ul className="tile-list">
        {tiles.map((placed) => (
          <li key={placed.id}>
            <TileButton {...{ placed, assets, url, chosen, choose }} isFound={found.has(placed.id)} />
          </li>
        ))}
      </ul>
      {open && <TileDetail key={open.id} placed={open} stored={stored} assets={assets} />}
    </Section>
  );
}

const nameOf = ({ panel, tile, index }: PlacedTile): string =>
  labelsOf(tile).join(' · ') || `${panel.label ?? 'Tile'} ${index + 1}`;

interface ButtonProps extends Choosing {
  placed: PlacedTile;
  assets: StoredAssets;
  url: string | undefined;
  isFound: boolean;
}

function TileButton({ placed, assets, url, isFound, chosen, choose }: ButtonProps) {
  const { id, tile } = placed;
  const isLit = useStorePart(pointed, (at) => at === id);
  return (
    <button
      title={nameOf(placed)}
      aria-pressed={chosen === id}
      data-lit={isLit}
      data-found={isFound}
      onClick={() => choose(chosen === id ? null : id)}
      {...pointing(id)}
    >
      <TilePicture tile={tile} assets={assets} url={url} />
      <span>{nameOf(placed)}</span>
    </button>
  );
}

function TileDetail({ placed, stored, assets }: { placed: PlacedTile; stored: StoredFigure; assets: StoredAssets }) {
  const { tile } = placed;
  const isCorrecting = useStore(correcting);
  const save = async () => {
    const { tileFiles } = await import('../../export/tile-files.ts');
    const [content] = await tileFiles([tile], assets);
    download(content, `${safeName(documentStem(findDocument(stored.documentId)?.name ?? ''))}-${tileName(placed)}`);
  };
  return (
    <div className="tile-detail" ref={bringIntoView}>
      <div className="row">
        <strong>{nameOf(placed)}</strong>
        <div className="row end tight">
          <IconButton icon={Copy} label="Copy the tile" onClick={() => copyRegion(tile.box, assets)} />
          <IconButton
            icon={Download}
            label="Download the tile"
            onClick={() => void save().catch(report('The picture was not saved'))}
          />
          {isCorrecting && (
            <IconButton
              icon={Trash2}
              label="Delete the tile"
              onClick={() => void correctLatest(stored, tileRemoval(placed))}
            />
          )}
        </div>
      </div>
      <p className="hint">{scaleText(placed, assets)}</p>
      {isCorrecting && <TileFields placed={placed} stored={stored} />}
    </div>
  );
}

function scaleText({ tile: { box, scaleBar } }: PlacedTile, { toRecord }: StoredAssets): string {
  if (!scaleBar) return 'No scale bar.';
  if (!scaleBar.metresPerUnit) return 'It has a scale bar, but no one sure length stands beside it or in the legend.';
  const pixel = scaleBar.metresPerUnit * Math.hypot(toRecord[0], toRecord[1]);
  const inCrop = mapBox(invert(toRecord), box);
  const size = [width(inCrop), height(inCrop)].map((side) => lengthText(side * pixel)).join(' × ');
  return `Bar ${scaleBar.text}. The picture spans ${size}, and a pixel ${lengthText(pixel)}.`;
}

/** A level bar as long as the ruler, about its middle. */
function barAlong(ends: Stretch): Box {
  const [x, y] = [0, 1].map((axis) => (ends[0][axis] + ends[1][axis]) / 2);
  return roundBox(grow([x, y, x, y], distance(...ends) / 2, distance(...ends) / 50));
}

function TileFields({ placed, stored }: { placed: PlacedTile; stored: StoredFigure }) {
  const { tile } = placed;
  const ends = useStore(ruled);
  const isRuled = ends !== null && distance(...ends) > 0 && holds(placed, ends);
  const bar = isRuled ? barAlong(ends) : tile.scaleBar?.box;
  const setLength = (typed: string) => {
    const length = lengthInLabel(typed.trim().replace(/pm$/, ''));
    if (bar && (length || !typed.trim()))
      return void correctLatest(stored, tileEdit(placed, { scaleBar: scaleBarOf(bar, length) }));
    notify({ title: 'Type a number and nm, µm, um, mm or cm' });
    return tile.scaleBar?.text ?? '';
  };
  return (
    <div className="tile-fields">
      {(['rowLabel', 'columnLabel'] as const).map((field) => {
        const label = field === 'rowLabel' ? 'Row label' : 'Column label';
        const commit = (typed: string) =>
          void correctLatest(stored, tileEdit(placed, { [field]: typed.trim() || null }));
        return (
          <label key={field}>
            {label} <CommitField label={label} value={tile[field] ?? ''} onCommit={commit} />
          </label>
        );
      })}
      {bar ? (
        <label>
          {isRuled ? "Ruler's length" : "Bar's length"}
          <CommitField
            key={String(isRuled)}
            label={isRuled ? "Ruler's length" : "Bar's length"}
            value={(!isRuled && tile.scaleBar?.text) || ''}
            onCommit={setLength}
          />
        </label>
      ) : (
        <p className="hint">To set a scale, lay the ruler along a known length in this picture.</p>
      )}
    </div>
  );
}
