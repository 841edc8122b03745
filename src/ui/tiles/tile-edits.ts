/** A correction sets a panel's whole list of tiles, so each is made from that list as the one before has left it. */
import { least } from '../../core/collections.ts';
import { gapBetween, shareInside, type Box } from '../../core/geometry.ts';
import { roundBox } from '../../record/coordinates.ts';
import { panelEdit, type Edit } from '../../record/corrections.ts';
import type { Figure } from '../../record/schema.ts';
import type { Tile } from '../../record/tile.ts';
import type { PlacedTile } from '../../record/tiles-of.ts';

type Plan = (figure: Figure) => Edit[];

function replacing(shown: PlacedTile, replace: (tile: Tile) => Tile[]): Plan {
  return ({ panels }) => {
    const panel = panels.find(({ id }) => id === shown.panel.id);
    const tiles = panel?.tiles ?? [];
    // A tile keeps its place in the list until another is added or deleted.
    const isInStep = tiles.length === shown.panel.tiles?.length;
    const index = isInStep ? shown.index : tiles.findIndex(({ box }) => String(box) === String(shown.tile.box));
    return panel && index >= 0
      ? [panelEdit(panel, { tiles: tiles.toSpliced(index, 1, ...replace(tiles[index])) })]
      : [];
  };
}

export const tileEdit = (shown: PlacedTile, set: Partial<Tile>): Plan =>
  replacing(shown, (tile) => [{ ...tile, ...set }]);

export const tileRemoval = (shown: PlacedTile): Plan => replacing(shown, () => []);

export function tileAddition(box: Box): Plan {
  return ({ panels }) => {
    const panel = least(panels, (it) => gapBetween(box, it.box) - shareInside(box, it.box)) ?? panels[0];
    const tile: Tile = { box: roundBox(box), rowLabel: null, columnLabel: null, scaleBar: null };
    return [panelEdit(panel, { tiles: [...(panel.tiles ?? []), tile] })];
  };
}
