/** The tiles of a folder of figures. A figure's name begins with that of its paper and a hyphen. */
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { height, width } from '../../src/core/geometry.ts';
import { resample, type Pixels } from '../../src/core/pixels.ts';
import { findTileBoxes } from '../../src/stages/tiles/finding/find-boxes.ts';

export interface Tile {
  paper: string;
  /** Says where it came from. */
  name: string;
  pixels: Pixels;
}

/** Planting works on tiles of at most this many pixels, so that a set fits in memory. */
const MAX_PIXELS = 250_000;

export async function decode(file: string | Buffer): Promise<Pixels> {
  const { data, info } = await sharp(file)
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8ClampedArray(data) };
}

export const encoder = ({ width, height, data }: Pixels) =>
  sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();

/** A paper's figures are read until it has `perPaper` tiles. */
export async function readTiles(folder: string, perPaper: number): Promise<Tile[]> {
  const files = (await readdir(folder)).filter((name) => /\.(jpe?g|png)$/i.test(name)).sort();
  const tiles: Tile[] = [];
  for (const [paper, own] of Map.groupBy(files, (file) => file.split('-')[0])) {
    const enough = tiles.length + perPaper;
    for (const file of own) {
      if (tiles.length >= enough) break;
      const figure = await decode(join(folder, file));
      for (const [i, box] of findTileBoxes({ pixels: figure, pictures: null }).entries()) {
        const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (width(box) * height(box))));
        const pixels = resample(figure, box, Math.ceil(width(box) * scale), Math.ceil(height(box) * scale));
        tiles.push({ paper, name: `${file}#${i}`, pixels });
      }
    }
  }
  return tiles;
}
