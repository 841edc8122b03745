/** The tiles in a document's ZIP: a picture of each, and one table of them all. */
import type { FigureAssets } from '../engine/types.ts';
import type { DocumentRecord, Figure } from '../record/schema.ts';
import { tilesOf } from '../record/tiles-of.ts';
import { figureTitle } from '../record/titles.ts';
import { BYTE_ORDER_MARK, row } from './csv.ts';
import { tileName } from './names.ts';
import { tileFiles } from './tile-files.ts';

const COLUMNS = [
  'file',
  'figure',
  'page',
  'panel',
  'class',
  'row_label',
  'column_label',
  'scale_bar',
  'metres_per_unit',
  'x0',
  'y0',
  'x1',
  'y1',
];

export async function tilePictures(figure: Figure, assets: FigureAssets): Promise<[path: string, content: Blob][]> {
  const tiles = tilesOf(figure);
  const files = await tileFiles(
    tiles.map(({ tile }) => tile),
    assets,
  );
  return tiles.map((placed, i) => [`tiles/${tileName(placed)}`, files[i]]);
}

/** Null for a document without tiles. */
export function tileTable({ figures }: DocumentRecord): string | null {
  const rows = figures.flatMap((figure) =>
    tilesOf(figure).map((placed) => {
      const { panel, tile } = placed;
      const place = [`tiles/${tileName(placed)}`, figureTitle(figure), figure.page, panel.label, panel.modality?.code];
      return row([
        ...place,
        tile.rowLabel,
        tile.columnLabel,
        tile.scaleBar?.text,
        tile.scaleBar?.metresPerUnit,
        ...tile.box,
      ]);
    }),
  );
  return rows.length > 0 ? BYTE_ORDER_MARK + row(COLUMNS) + rows.join('') : null;
}
