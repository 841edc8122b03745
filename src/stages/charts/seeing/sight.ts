/** Shows a panel to the chart network. All that follows is in the working pixels of this look. */
import { type Colour, gapOf, WHITE } from '../../../core/colours.ts';
import { area, type Box, height, type Matrix, type Point, width } from '../../../core/geometry.ts';
import type { Network } from '../../../core/network.ts';
import { coloursOf, type Pixels, resample } from '../../../core/pixels.ts';
import { cutTile } from '../../text/locating/tile.ts';
import { COARSE_CHANNELS, FINE, FINE_CHANNELS } from './channels.ts';

/** In working pixels: the area of a look, and the heights of text that the network knows. */
const [AREA, SMALLEST_TEXT, LARGEST_TEXT] = [185_000, 6.5, 10.5];
/** A panel of small text holds many plots, and may take up to this many times the area. */
const MOST_GROWTH = 4;
const LONGEST_SIDE = 2000;
/** The network's coarsest stride, and a coarser step for a GPU, which prepares for each shape. */
const [GRID, FIXED_GRID] = [32, 256];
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

interface Picture extends Pixels {
  colours: Int32Array;
}

export interface Sight {
  pixels: Picture;
  /** The crop itself, which is mostly sharper. */
  source: Picture;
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
  const grid = network.isOnGpu ? FIXED_GRID : GRID;
  const [wide, tall] = [across, down].map((side) => Math.ceil((side + 2 * MARGIN) / grid) * grid);
  const [stepX, stepY] = [width(box) / across, height(box) / down];
  const pixels = resample(source, box, across, down);
  const [fine, coarse] = await network(cutTile(pixels, [-MARGIN, -MARGIN], wide, tall));
  return {
    pixels: pictureOf(pixels),
    source: pictureOf(source),
    fine: { columns: fine.shape[2], rows: fine.shape[1], channels: FINE_CHANNELS, data: fine.data },
    coarse: { columns: coarse.shape[2], rows: coarse.shape[1], channels: COARSE_CHANNELS, data: coarse.data },
    toCrop: [stepX, 0, 0, stepY, box[0] - MARGIN * stepX, box[1] - MARGIN * stepY],
  };
}

function pictureOf(pixels: Pixels): Picture {
  return { width: pixels.width, height: pixels.height, data: pixels.data, colours: coloursOf(pixels) };
}

function pixelOf({ width, height, colours }: Picture, x: number, y: number): Colour {
  return x >= 0 && y >= 0 && x < width && y < height ? colours[(y | 0) * width + (x | 0)] : WHITE;
}

/** At a working pixel. */
export const colourAt = ({ pixels }: Sight, x: number, y: number): Colour => pixelOf(pixels, x - MARGIN, y - MARGIN);

/** Of the crop's own pixel at a working place. */
export const sharpColourAt = ({ source, toCrop }: Sight, at: Point): Colour =>
  pixelOf(source, toCrop[0] * at[0] + toCrop[4], toCrop[3] * at[1] + toCrop[5]);

export const colourGap = (sight: Sight, a: Point, b: Point): number =>
  gapOf(colourAt(sight, a[0], a[1]), colourAt(sight, b[0], b[1]));

/** Whether a colour differs plainly from the `paper` near it. */
export const isInk = (colour: Colour, paper: Colour): boolean => gapOf(colour, paper) > 28;

/** The index of the cell that holds `place`, or else of the nearest of `count`. */
export const indexAt = (place: number, size: number, count: number): number =>
  Math.min(Math.max(Math.floor(place / size), 0), count - 1);

export const cellAt = ({ columns, rows, channels }: Cells, at: Point, size = FINE): number =>
  (indexAt(at[1], size, rows) * columns + indexAt(at[0], size, columns)) * channels;
