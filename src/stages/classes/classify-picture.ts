import type { Box } from '../../core/geometry.ts';
import type { Networks } from '../../core/network.ts';
import { resample, type Pixels } from '../../core/pixels.ts';

const SIDE = 224;

export interface PictureVerdict {
  /** Calibrated, in the order of `CLASS_CODES`. */
  probabilities: Float32Array;
  /** Of unit length. */
  features: Float32Array;
}

/** What the network makes of `box`, stretched to a square. */
export async function classifyPicture(pixels: Pixels, box: Box, networks: Networks): Promise<PictureVerdict> {
  const rgba = resample(pixels, box, SIDE, SIDE).data;
  const data = new Float32Array(SIDE * SIDE * 3);
  for (let i = 0, j = 0; i < data.length; i += 3, j += 4) {
    data[i] = rgba[j];
    data[i + 1] = rgba[j + 1];
    data[i + 2] = rgba[j + 2];
  }
  const [probabilities, features] = await networks('classifier')({ shape: [1, SIDE, SIDE, 3], data });
  const length = Math.hypot(...features.data) || 1;
  return { probabilities: probabilities.data, features: features.data.map((value) => value / length) };
}
