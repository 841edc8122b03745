/** Runs the localiser over a picture, tile by tile. training/text/targets.py defines its channels. */
import type { Network } from '../core/network';
import { type Grey, type Pixels, resample } from '../core/pixels';
import { median } from '../core/statistics';

const CELL = 4;
const QUARTERS = 4;
/** Log height; cosine and sine of twice the angle; cosine and sine of the angle. */
export const SHAPE_CHANNELS = 5;
/** A spot of the heatmap is this many working pixels wide. */
export const SPOT = 2;

// Tile sides are multiples of the step, so that a GPU backend meets few shapes.
const TILE_STEP = 64;
const LARGEST_TILE = 640;
const LEAST_OVERLAP = 64;
/** The network's coarsest stride: tiles that start on this grid agree where they overlap. */
const GRID = 16;
/** Ground added round the picture, for text that touches its edge. */
const MARGIN = 8;

export interface Heatmap {
  /** In spots. */
  width: number;
  height: number;
  /** Working pixels to a pixel of the picture. */
  scale: number;
  /** For each spot, the probability of lying in the middle half of a line's height. */
  cores: Float32Array;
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
export function tileSpans(extent: number): Span[] {
  const count = Math.max(1, Math.ceil((extent - LEAST_OVERLAP) / (LARGEST_TILE - LEAST_OVERLAP)));
  const size = Math.ceil((extent + (count - 1) * LEAST_OVERLAP) / count / TILE_STEP) * TILE_STEP;
  const startOf = (i: number) => i && Math.ceil((i * (extent - size)) / (count - 1) / GRID) * GRID;
  const seamBefore = (i: number) => (i === 0 ? 0 : i === count ? extent : (startOf(i - 1) + size + startOf(i)) / 2);
  return Array.from({ length: count }, (_, i) => ({
    start: startOf(i),
    size,
    own: [seamBefore(i), seamBefore(i + 1)],
  }));
}

export async function drawHeatmap(pixels: Pixels, scale: number, localiser: Network): Promise<Heatmap> {
  const [wide, tall] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));
  const working = scale === 1 ? pixels : resample(pixels, [0, 0, wide / scale, tall / scale], wide, tall);
  const [columns, rows] = [wide, tall].map((side) => Math.ceil(side / CELL));
  const cores = new Float32Array(columns * rows * QUARTERS);
  const shapes = new Float32Array(columns * rows * SHAPE_CHANNELS);
  const ground = edgeColour(working);

  for (const down of tileSpans(rows * CELL + 2 * MARGIN)) {
    for (const across of tileSpans(columns * CELL + 2 * MARGIN)) {
      const [{ data }] = await localiser({
        shape: [1, down.size, across.size, 3],
        data: tile(working, across, down, ground),
      });
      const [firstRow, lastRow] = ownCells(down, rows);
      const [firstColumn, lastColumn] = ownCells(across, columns);
      for (let row = firstRow; row < lastRow; row++) {
        const rowStart = (row + (MARGIN - down.start) / CELL) * (across.size / CELL) + (MARGIN - across.start) / CELL;
        for (let column = firstColumn; column < lastColumn; column++) {
          const from = (rowStart + column) * (QUARTERS + SHAPE_CHANNELS);
          for (let k = 0; k < QUARTERS; k++) {
            cores[(2 * row + (k >> 1)) * 2 * columns + 2 * column + (k & 1)] = 1 / (1 + Math.exp(-data[from + k]));
          }
          const to = (row * columns + column) * SHAPE_CHANNELS;
          for (let k = 0; k < SHAPE_CHANNELS; k++) shapes[to + k] = data[from + QUARTERS + k];
        }
      }
    }
  }
  return { width: 2 * columns, height: 2 * rows, scale, cores, shapes };
}

export function heatmapPicture({ width, height, cores }: Heatmap): Grey {
  const data = new Uint8Array(cores.length);
  for (let i = 0; i < data.length; i++) data[i] = 255 * cores[i];
  return { width, height, data };
}

function ownCells({ own }: Span, count: number): number[] {
  return own.map((edge) => Math.min(Math.max((edge - MARGIN) / CELL, 0), count));
}

function tile({ width, height, data }: Pixels, across: Span, down: Span, ground: number[]): Float32Array {
  const values = new Float32Array(across.size * down.size * 3);
  const [left, top] = [across.start - MARGIN, down.start - MARGIN];
  for (let y = top, to = 0; y < top + down.size; y++) {
    for (let x = left, from = (y * width + left) * 4; x < left + across.size; x++, from += 4) {
      const inside = x >= 0 && x < width && y >= 0 && y < height;
      values[to++] = (inside ? data[from] : ground[0]) * (1 / 255);
      values[to++] = (inside ? data[from + 1] : ground[1]) * (1 / 255);
      values[to++] = (inside ? data[from + 2] : ground[2]) * (1 / 255);
    }
  }
  return values;
}

function edgeColour({ width, height, data }: Pixels): number[] {
  const edge: number[] = [];
  for (let x = 0; x < width; x++) edge.push(x, (height - 1) * width + x);
  for (let y = 0; y < height; y++) edge.push(y * width, (y + 1) * width - 1);
  return [0, 1, 2].map((channel) => median(edge.map((at) => data[4 * at + channel])));
}
