/** Shows a panel to the chart network. All that follows is in the working pixels of this look. */
import { area, type Box, height, type Matrix, type Point, width } from '../../../core/geometry.ts';
import type { Network } from '../../../core/network.ts';
import { type Pixels, resample } from '../../../core/pixels.ts';
import { median } from '../../../core/statistics.ts';
import { cutTile } from '../../text/locating/tile.ts';
import { COARSE_CHANNELS, FINE, FINE_CHANNELS } from './channels.ts';

/** In working pixels: the area of a look, and the heights of text that the network knows. */
const [AREA, SMALLEST_TEXT, LARGEST_TEXT] = [185_000, 6.5, 10.5];
/** A panel of small text holds many plots, and may take up to this many times the area. */
const MOST_GROWTH = 4;
const LONGEST_SIDE = 2000;
/** The network's coarsest stride, and a coarser step for a GPU, which prepares for each shape. */
const [GRID, FIXED_GRID] = [32, 256];
const WHITE = [255, 255, 255];
/** Keeps a small picture's strokes as thin as those that the network knows. */
const MOST_ENLARGEMENT = 1.5;
/** Panels are cut tight on their ink. */
const MARGIN = 4;

export interface Cells {
  columns: number;
  rows: number;
  channels: number;
  data: Float32Array;
}

export interface Sight {
  pixels: Pixels;
  /** The crop itself, which is mostly sharper. */
  source: Pixels;
  fine: Cells;
  coarse: Cells;
  toCrop: Matrix;
}

/** `textHeight` is the usual one in the panel, if it has text. */
export async function look(source: Pixels, box: Box, textHeight: number | undefined, network: Network): Promise<Sight> {
  const fit = Math.sqrt(AREA / area(box));
  const legible = textHeight ? Math.min(Math.max(fit, SMALLEST_TEXT / textHeight), LARGEST_TEXT / textHeight) : fit;
  const scale = Math.min(
    Math.max(legible, fit / 2.5),
    fit * Math.sqrt(MOST_GROWTH),
    MOST_ENLARGEMENT,
    LONGEST_SIDE / Math.max(width(box), height(box)),
  );
  const [across, down] = [width(box), height(box)].map((side) => Math.max(1, Math.round(side * scale)));
  const grid = network.wantsFixedShapes ? FIXED_GRID : GRID;
  const [wide, tall] = [across, down].map((side) => Math.ceil((side + 2 * MARGIN) / grid) * grid);
  const [stepX, stepY] = [width(box) / across, height(box) / down];
  const pixels = resample(source, box, across, down);
  const [fine, coarse] = await network(cutTile(pixels, [-MARGIN, -MARGIN], wide, tall, WHITE));
  return {
    pixels,
    source,
    fine: { columns: fine.shape[2], rows: fine.shape[1], channels: FINE_CHANNELS, data: fine.data },
    coarse: { columns: coarse.shape[2], rows: coarse.shape[1], channels: COARSE_CHANNELS, data: coarse.data },
    toCrop: [stepX, 0, 0, stepY, box[0] - MARGIN * stepX, box[1] - MARGIN * stepY],
  };
}

/** Red, green and blue at a working pixel. */
export function colourAt({ pixels }: Sight, x: number, y: number): number[] {
  const [column, row] = [Math.floor(x) - MARGIN, Math.floor(y) - MARGIN];
  if (column < 0 || row < 0 || column >= pixels.width || row >= pixels.height) return WHITE;
  const start = (row * pixels.width + column) * 4;
  return [pixels.data[start], pixels.data[start + 1], pixels.data[start + 2]];
}

/** Red, green and blue of the crop's own pixel at a working place. */
export function sharpColourAt({ source, toCrop }: Sight, [x, y]: Point): number[] {
  const [column, row] = [Math.floor(toCrop[0] * x + toCrop[4]), Math.floor(toCrop[3] * y + toCrop[5])];
  if (column < 0 || row < 0 || column >= source.width || row >= source.height) return WHITE;
  const start = (row * source.width + column) * 4;
  return [source.data[start], source.data[start + 1], source.data[start + 2]];
}

export const gapOf = (a: readonly number[], b: readonly number[]): number =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));

export const medianColour = (colours: readonly number[][]): number[] =>
  [0, 1, 2].map((i) => median(colours.map((colour) => colour[i])));

export const colourGap = (sight: Sight, a: Point, b: Point): number =>
  gapOf(colourAt(sight, ...a), colourAt(sight, ...b));

/** Whether `at` differs plainly from the `paper` near it. */
export const isInk = (sight: Sight, at: Point, paper: Point): boolean => colourGap(sight, at, paper) > 28;

export function cellAt({ columns, rows, channels }: Cells, [x, y]: Point, size = FINE): number {
  const clamped = (place: number, count: number) => Math.min(Math.max(Math.floor(place / size), 0), count - 1);
  return (clamped(y, rows) * columns + clamped(x, columns)) * channels;
}
