/** A figure's tiles in one list, and the lengths in them. */
import { height, width } from '../core/geometry.ts';
import type { Figure, Identified, Panel } from './schema.ts';
import type { ScaleBar, Tile } from './tile.ts';

export interface PlacedTile {
  /** "fig-2b-3" for the third tile of panel b. */
  id: string;
  tile: Tile;
  panel: Identified<Panel>;
  index: number;
}

export const tilesOf = ({ panels }: Pick<Figure, 'panels'>): PlacedTile[] =>
  panels.flatMap((panel) =>
    (panel.tiles ?? []).map((tile, index) => ({ id: `${panel.id}-${index + 1}`, tile, panel, index })),
  );

export const labelsOf = ({ rowLabel, columnLabel }: Tile): string[] =>
  [rowLabel, columnLabel].filter((label) => label !== null);

const UNITS = [
  ['cm', 1e-2],
  ['mm', 1e-3],
  ['µm', 1e-6],
  ['nm', 1e-9],
] as const;

/** To three digits, which is more than a bar can be measured to. */
export function lengthText(metres: number): string {
  const [name, size] = UNITS.find(([, size]) => metres >= 0.9995 * size) ?? UNITS[3];
  return `${Number((metres / size).toPrecision(3))} ${name}`;
}

/** `box` is in the record's coordinates, where the bar of a turned figure stands on end. */
export function scaleBarOf(box: ScaleBar['box'], length: { text: string; metres: number } | null): ScaleBar {
  const metresPerUnit = length && Number((length.metres / Math.max(width(box), height(box))).toPrecision(4));
  return { box, text: length?.text ?? null, metresPerUnit };
}
