/** What was drawn on top of a photograph. Many pictures share such marks, so they must never count towards a match. */
import { blobsOf } from '../../../core/blobs.ts';
import { gapOf, leastChannel, mostChannel } from '../../../core/colours.ts';
import { area, collide, grow, type Box } from '../../../core/geometry.ts';
import { coloursOf, type Grey, type Pixels } from '../../../core/pixels.ts';

/** The side of a cell of the mask, in pixels. */
export const MASK_CELL = 4;
/** Marks are drawn in white, black or a pure colour: each channel is this close to an end of its range. */
const PURE = 48;
/** A mark's colour changes by a step within two pixels, along this share of its outline. Optics give softer edges. */
const SHARP_SHARE = 0.75;
/** A black patch needs the greatest step, since the bands of a small blot are black and crisp too. A bar needs the least. */
const STEPS = { black: 140, bright: 100, bar: 70 };
/** The share of its box that a band or a cell fills. Letters and arrows fill less, and a bar more. */
const ROUND = { least: 0.6, most: 0.92 };
/** In pixels. Smaller patches are specks of the picture. */
const MIN_MARK_LENGTH = 7;
/** In pixels: the halo that smoothing and compression leave round a mark. */
const HALO = 2;

export function maskOverlays(pixels: Pixels, lettering: readonly Box[]): Grey {
  const [width, height] = [Math.ceil(pixels.width / MASK_CELL), Math.ceil(pixels.height / MASK_CELL)];
  const data = new Uint8Array(width * height);
  const hide = (box: Box): void => {
    const [x0, y0, x1, y1] = grow(box, HALO).map((side) => Math.max(0, side / MASK_CELL));
    for (let y = Math.floor(y0); y < Math.min(y1, height); y++) {
      data.fill(1, y * width + Math.floor(x0), y * width + Math.min(Math.ceil(x1), width));
    }
  };
  for (const line of lettering) if (collide(line, [0, 0, pixels.width, pixels.height])) hide(line);
  for (const runs of marksOf(pixels)) {
    for (let i = 0; i < runs.length; i += 3) hide([runs[i + 1], runs[i], runs[i + 2], runs[i] + 1]);
  }
  return { width, height, data };
}

/** The runs of each patch of pure colour that has a sharp outline. */
function marksOf(pixels: Pixels): number[][] {
  const { width, height } = pixels;
  const colours = coloursOf(pixels);
  const black = new Uint8Array(width * height);
  const bright = new Uint8Array(width * height);
  for (let i = 0; i < black.length; i++) {
    const highest = mostChannel(colours[i]);
    black[i] = highest < PURE ? 0 : 255;
    const lowest = leastChannel(colours[i]);
    // Compression blurs colour, so a coloured mark is allowed more leeway than a white one.
    bright[i] = lowest > 255 - PURE || (highest > 255 - PURE && lowest < 2 * PURE) ? 0 : 255;
  }
  const marksIn = (patches: Grey['data'], colour: 'black' | 'bright'): number[][] =>
    blobsOf({ width, height, data: patches }, 1).flatMap(({ box, runs }) => {
      if (Math.max(box[2] - box[0], box[3] - box[1]) < MIN_MARK_LENGTH) return [];
      let size = 0;
      for (let i = 0; i < runs.length; i += 3) size += runs[i + 2] - runs[i + 1];
      const fill = size / area(box);
      if (size > 0.2 * width * height || (fill > ROUND.least && fill < ROUND.most)) return [];
      return isSharp(colours, width, runs, STEPS[colour === 'bright' && fill > ROUND.least ? 'bar' : colour])
        ? [runs]
        : [];
    });
  return [...marksIn(black, 'black'), ...marksIn(bright, 'bright')];
}

/** Judged at the ends of the patch's rows. */
function isSharp(colours: Int32Array, width: number, runs: number[], least: number): boolean {
  const step = (from: number, to: number): number => gapOf(colours[from], colours[to]);
  let [ends, sharp] = [0, 0];
  for (let i = 0; i < runs.length; i += 3) {
    const y = runs[i];
    for (let side = -1; side <= 1; side += 2) {
      const x = side < 0 ? runs[i + 1] : runs[i + 2] - 1;
      if (x + 2 * side < 0 || x + 2 * side >= width) continue;
      const at = y * width + x;
      ends++;
      if (Math.max(step(at, at + side), step(at, at + 2 * side)) > least) sharp++;
    }
  }
  return ends > 0 && sharp >= SHARP_SHARE * ends;
}

/** Fills the hidden cells from their surroundings, ring by ring, so that no spot is found on a mark or on its hole. */
export function paintOut({ width, height, data }: Grey, hidden: Grey): void {
  let open = [...hidden.data.keys()].filter((cell) => hidden.data[cell]);
  if (!open.length) return;
  const [columns, rows] = [hidden.width, hidden.height];
  const corner = (cell: number): [number, number] => [
    (cell % columns) * MASK_CELL,
    Math.floor(cell / columns) * MASK_CELL,
  ];
  const known = hidden.data.map((value) => 1 - value);
  const valueOf = (cell: number): number => {
    const [x, y] = corner(cell);
    return data[Math.min(y + 1, height - 1) * width + Math.min(x + 1, width - 1)];
  };
  while (open.length) {
    const ring = open.filter((cell) => {
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      let [sum, count] = [0, 0];
      for (let y = Math.max(0, row - 1); y <= Math.min(rows - 1, row + 1); y++) {
        for (let x = Math.max(0, column - 1); x <= Math.min(columns - 1, column + 1); x++) {
          if (!known[y * columns + x]) continue;
          sum += valueOf(y * columns + x);
          count++;
        }
      }
      if (!count) return false;
      const [x, top] = corner(cell);
      for (let y = top; y < Math.min(top + MASK_CELL, height); y++) {
        data.fill(sum / count, y * width + x, y * width + Math.min(x + MASK_CELL, width));
      }
      return true;
    });
    if (!ring.length) return;
    for (const cell of ring) known[cell] = 1;
    open = open.filter((cell) => !known[cell]);
  }
}
