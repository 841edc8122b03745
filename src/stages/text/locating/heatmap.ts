/** Runs the localiser over a picture, tile by tile. training/text/targets.py defines its channels. */
import type { Point } from '../../../core/geometry.ts';
import type { Network } from '../../../core/network.ts';
import type { Grey, Pixels } from '../../../core/pixels.ts';
import { cutTile, edgeColour, scaled } from './tile.ts';

const CELL = 4;
const QUARTERS = 4;
/** Log height; cosine and sine of twice the angle; cosine and sine of the angle. */
export const SHAPE_CHANNELS = 5;
/** A spot of the heatmap is this many working pixels wide. */
export const SPOT = 2;

/** WASM's memory never shrinks, and a larger tile is hardly quicker for each pixel. */
const LARGEST_TILE = 1152;
/** A GPU keeps a buffer of each size that it meets, so its tiles come in few sizes. */
const FIXED_STEP = 64;
const LEAST_OVERLAP = 64;
/** Tiles are asked for together, up to this many pixels of them. */
const PIXELS_AT_ONCE = 3_000_000;
/** The network's coarsest stride: tiles that start on this grid agree where they overlap. */
const GRID = 16;
/** Ground added round the picture, for text that touches its edge. */
const MARGIN = 8;
/** A logit below this would show as black. */
const COLD = -6;

export interface Heatmap {
  /** In spots. */
  width: number;
  height: number;
  /** Working pixels to a pixel of the picture. */
  scale: number;
  /** For each spot, the probability of lying in the middle half of a line's height. */
  cores: Float32Array;
}

export interface ShapedHeatmap extends Heatmap {
  /** For each cell of 2 × 2 spots, the shape of the line there. */
  shapes: Float32Array;
}

export interface Span {
  start: number;
  size: number;
  /** The part that this tile answers for, clear of its neighbours' edges. */
  own: [from: number, to: number];
}

/** The fewest equal tiles that cover `extent`, with the slack spread as overlap. */
export function tileSpans(extent: number, fixed = false): Span[] {
  const step = fixed ? FIXED_STEP : GRID;
  const count = Math.max(1, Math.ceil((extent - LEAST_OVERLAP) / (LARGEST_TILE - LEAST_OVERLAP)));
  const size = Math.ceil((extent + (count - 1) * LEAST_OVERLAP) / count / step) * step;
  const startOf = (i: number) => i && Math.ceil((i * (extent - size)) / (count - 1) / GRID) * GRID;
  const seamBefore = (i: number) => (i === 0 ? 0 : i === count ? extent : (startOf(i - 1) + size + startOf(i)) / 2);
  return Array.from({ length: count }, (_, i) => ({
    start: startOf(i),
    size,
    own: [seamBefore(i), seamBefore(i + 1)],
  }));
}

export async function drawHeatmap(pixels: Pixels, scale: number, localiser: Network): Promise<ShapedHeatmap> {
  const working = scaled(pixels, scale);
  const [columns, rows] = [working.width, working.height].map((side) => Math.ceil(side / CELL));
  const cores = new Float32Array(columns * rows * QUARTERS);
  const shapes = new Float32Array(columns * rows * SHAPE_CHANNELS);
  const heatmap = { width: 2 * columns, height: 2 * rows, scale, cores, shapes };
  const ground = edgeColour(working);

  const [downs, acrosses] = [rows, columns].map((cells) => tileSpans(cells * CELL + 2 * MARGIN, localiser.isOnGpu));
  const tiles = downs.flatMap((down) => acrosses.map((across) => ({ down, across })));
  const atOnce = Math.floor(PIXELS_AT_ONCE / (downs[0].size * acrosses[0].size));
  while (tiles.length > 0) {
    const drawn = tiles.splice(0, atOnce).map(async ({ down, across }) => {
      const corner: Point = [across.start - MARGIN, down.start - MARGIN];
      const [cells] = await localiser(cutTile(working, corner, across.size, down.size, ground));
      paste(cells.data, across, down, heatmap);
    });
    await Promise.all(drawn);
  }
  return heatmap;
}

function paste(cells: Float32Array, across: Span, down: Span, { width, height, cores, shapes }: ShapedHeatmap): void {
  const [firstRow, lastRow] = ownCells(down, height / 2);
  const [firstColumn, lastColumn] = ownCells(across, width / 2);
  for (let row = firstRow; row < lastRow; row++) {
    const rowStart = (row + (MARGIN - down.start) / CELL) * (across.size / CELL) + (MARGIN - across.start) / CELL;
    for (let column = firstColumn; column < lastColumn; column++) {
      const from = (rowStart + column) * (QUARTERS + SHAPE_CHANNELS);
      if (Math.max(cells[from], cells[from + 1], cells[from + 2], cells[from + 3]) < COLD) continue;
      for (let k = 0; k < QUARTERS; k++) {
        cores[(2 * row + (k >> 1)) * width + 2 * column + (k & 1)] = sigmoid(cells[from + k]);
      }
      const to = (row * (width / 2) + column) * SHAPE_CHANNELS;
      for (let k = 0; k < SHAPE_CHANNELS; k++) shapes[to + k] = cells[from + QUARTERS + k];
    }
  }
}

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

export function heatmapPicture({ width, height, cores }: Heatmap): Grey {
  const data = new Uint8Array(cores.length);
  for (let i = 0; i < data.length; i++) data[i] = 255 * cores[i];
  return { width, height, data };
}

function ownCells({ own }: Span, count: number): number[] {
  return own.map((edge) => Math.min(Math.max((edge - MARGIN) / CELL, 0), count));
}
