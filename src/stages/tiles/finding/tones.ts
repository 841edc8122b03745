/** A picture as one plane of tones, and samples along its rows and columns. */
import type { Box } from '../../../core/geometry.ts';
import type { Grey, Pixels } from '../../../core/pixels.ts';

/** 0 for a column, which lies at some x, and 1 for a row. A box's extent across it is `box[axis]` to `box[axis + 2]`. */
export type Axis = 0 | 1;
export const AXES: Axis[] = [0, 1];

/** Enough to tell a share to within a few hundredths, whatever the line's length. */
const SAMPLES = 48;

/** Darker than brightness for a pure colour, so that yellow is not taken for paper. Takes every `step`th pixel of `region`. */
export function tonesOf({ width: stride, data: from }: Pixels, [x0, y0, x1, y1]: Box, step = 1): Grey {
  const [width, height] = [Math.ceil((x1 - x0) / step), Math.ceil((y1 - y0) / step)];
  const data = new Uint8Array(width * height);
  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0, i = 4 * ((y0 + y * step) * stride + x0); x < width; x++, i += 4 * step) {
      data[out++] = (from[i] + from[i + 1] + from[i + 2] + Math.min(from[i], from[i + 1], from[i + 2])) >> 2;
    }
  }
  return { width, height, data };
}

/** Evenly spread tones of the column or row at `place`, from one side of `box` to the other. Beyond the picture is white. */
export function lineAt({ width, height, data }: Grey, box: Box, axis: Axis, place: number): number[] {
  const length = box[3 - axis] - box[1 - axis];
  const count = Math.min(SAMPLES, length);
  // A small typed array costs far more to make than a plain one.
  const line = new Array<number>(count);
  if (place < 0 || place >= (axis ? height : width)) return line.fill(255);
  const stride = axis ? 1 : width;
  const start = (axis ? place * width : place) + stride * box[1 - axis];
  for (let i = 0, step = length / count; i < count; i++) line[i] = data[start + stride * (((i + 0.5) * step) | 0)];
  return line;
}

export function inkIn(line: number[], paper: number): number {
  let count = 0;
  for (let i = 0; i < line.length; i++) if (line[i] < paper) count++;
  return count / line.length;
}

export function withSpan(box: Box, axis: Axis, from: number, to: number): Box {
  return axis ? [box[0], from, box[2], to] : [from, box[1], to, box[3]];
}
