/** A tile as it is matched: grey, of bounded size, without its frame, and with what was drawn on it painted out. */
import { compose, height, intersection, invert, mapBox, width, type Box, type Matrix } from '../../../core/geometry.ts';
import { resample, type Grey, type Pixels } from '../../../core/pixels.ts';
import { median } from '../../../core/statistics.ts';
import { MASK_CELL, maskOverlays, paintOut } from './overlays.ts';

export interface Picture {
  grey: Grey;
  /** Non-zero where lettering, an arrow or a scale bar lay, in cells of `MASK_CELL` pixels. */
  hidden: Grey;
  /** A small copy in colour. */
  colours: Pixels;
  /** From the pixels of `grey` to those of the crop. */
  toCrop: Matrix;
}

/** Larger tiles are scaled down to this, which bounds the time and storage that each takes. */
const MAX_PIXELS = 110_000;
/** In pixels. A smaller tile has too little detail to prove anything. */
const MIN_SIDE = 10;
const COLOUR_SIDE = 40;
/** In grey levels. A tile of less contrast is blank. */
const MIN_CONTRAST = 8;

/** Undefined for a tile that is blank or too small. */
export function pictureOf(crop: Pixels, tile: Box, lettering: readonly Box[]): Picture | undefined {
  const box = insideFrame(crop, intersection(tile, [0, 0, crop.width, crop.height]).map(Math.round) as Box);
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (width(box) * height(box))));
  const [columns, rows] = [Math.round(width(box) * scale), Math.round(height(box) * scale)];
  if (!(Math.min(columns, rows) >= MIN_SIDE)) return undefined;
  const pixels = resample(crop, box, columns, rows);
  const toCrop = compose([1, 0, 0, 1, box[0], box[1]], [width(box) / columns, 0, 0, height(box) / rows, 0, 0]);
  const hidden = maskOverlays(
    pixels,
    lettering.map((line) => mapBox(invert(toCrop), line)),
  );
  const grey = fullRange(pixels, hidden);
  if (!grey) return undefined;
  paintOut(grey, hidden);
  return { grey, hidden, toCrop, colours: resample(pixels, [0, 0, columns, rows], COLOUR_SIDE, COLOUR_SIDE) };
}

export const isHidden = ({ hidden }: Picture, x: number, y: number): boolean =>
  hidden.data[((y / MASK_CELL) | 0) * hidden.width + ((x / MASK_CELL) | 0)] !== 0;

/** Blue counts for more than in luminance, so that a blue stain keeps its detail. */
const brightness = (data: Uint8ClampedArray, i: number): number => 5 * data[i] + 8 * data[i + 1] + 3 * data[i + 2];

function fullRange({ width, height, data }: Pixels, hidden: Grey): Grey | undefined {
  let [low, high] = [Infinity, 0];
  for (let y = 0; y < height; y++) {
    const row = ((y / MASK_CELL) | 0) * hidden.width;
    for (let x = 0; x < width; x++) {
      if (hidden.data[row + ((x / MASK_CELL) | 0)]) continue;
      const value = brightness(data, 4 * (y * width + x));
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  if (high - low < 16 * MIN_CONTRAST) return undefined;
  const step = 255 / (high - low);
  const grey = new Uint8Array(width * height);
  for (let i = 0; i < grey.length; i++) grey[i] = (brightness(data, 4 * i) - low) * step + 0.5;
  return { width, height, data: grey };
}

/** In grey levels, along most of a side: the edge of a frame, or of the paper. */
const FRAME_STEP = 14;

/** Moves each side in, past the last straight edge that runs close to it. */
function insideFrame({ width: stride, data }: Pixels, box: Box): Box {
  const depth = (start: number, inward: number, along: number, length: number, room: number): number => {
    const steps = new Float32Array(Math.min(length, 32));
    for (let line = Math.floor(Math.min(room / 6, 7 + room / 50)); line > 0; line--) {
      for (let k = 0; k < steps.length; k++) {
        const at = start + line * inward + Math.floor(((k + 0.5) * length) / steps.length) * along;
        steps[k] = Math.abs(brightness(data, 4 * at) - brightness(data, 4 * (at - inward))) / 16;
      }
      if (median(steps) > FRAME_STEP && Math.min(...steps.subarray(2, -2)) > FRAME_STEP / 4) return line + 1;
    }
    return 1;
  };
  const [x0, y0, x1, y1] = box;
  const [w, h, first] = [width(box), height(box), y0 * stride + x0];
  if (!w || !h) return box;
  return [
    x0 + depth(first, 1, stride, h, w),
    y0 + depth(first, stride, 1, w, h),
    x1 - depth(first + w - 1, -1, stride, h, w),
    y1 - depth(first + (h - 1) * stride, -stride, 1, w, h),
  ];
}
