import type { Box } from '../../core/geometry.ts';
import type { Networks } from '../../core/network.ts';
import { resample, type Pixels } from '../../core/pixels.ts';
import { cutTile } from '../text/locating/tile.ts';

const SIDE = 224;

export interface PictureVerdict {
  /** Calibrated, in the order of `CLASS_CODES`. */
  probabilities: Float32Array;
  /** Of unit length. */
  features: Float32Array;
}

/** What the network makes of `box`, stretched to a square. */
export async function classifyPicture(pixels: Pixels, box: Box, networks: Networks): Promise<PictureVerdict> {
  const picture = cutTile(resample(pixels, box, SIDE, SIDE), [0, 0], SIDE, SIDE);
  const [probabilities, features] = await networks('classifier')({ ...picture, unit: 1 });
  const length = Math.hypot(...features.data) || 1;
  return { probabilities: probabilities.data, features: features.data.map((value) => value / length) };
}
