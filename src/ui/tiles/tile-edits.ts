/** A correction sets a panel's whole list of tiles. */
import { least } from '../../core/collections.ts';
import { gapBetween, shareInside, type Box } from '../../core/geometry.ts';
import { roundBox } from '../../record/coordinates.ts';
import { panelEdit, type Edit } from '../../record/corrections.ts';
import type { Figure } from '../../record/schema.ts';
import type { Tile } from '../../record/tile.ts';
import type { PlacedTile } from '../../record/tiles-of.ts';

export const tileEdit = ({ panel, tile, index }: PlacedTile, set: Partial<Tile>): Edit =>
  panelEdit(panel, { tiles: panel.tiles?.with(index, { ...tile, ...set }) });

export const tileRemoval = ({ panel, index }: PlacedTile): Edit =>
  panelEdit(panel, { tiles: panel.tiles?.toSpliced(index, 1) });

export function tileAddition({ panels }: Figure, box: Box): Edit {
  const panel = least(panels, (it) => gapBetween(box, it.box) - shareInside(box, it.box)) ?? panels[0];
  const tile: Tile = { box: roundBox(box), rowLabel: null, columnLabel: null, scaleBar: null };
  return panelEdit(panel, { tiles: [...(panel.tiles ?? []), tile] });
}
