import type { Box, Matrix } from '../../../core/geometry.ts';
import type { Pixels } from '../../../core/pixels.ts';
import { Ripmap } from '../ripmap.ts';
import { describe, frameOf, TERMS, VIEWS, type View } from './patches.ts';
import { isHidden, pictureOf, type Picture } from './picture.ts';
import { findSpots } from './spots.ts';

/** All that matching needs of one tile. It is plain data, and the arrays have an entry for each patch. */
export interface Fingerprint extends Picture {
  /** Indices into `VIEWS`. */
  views: Uint8Array;
  /** A matrix each, from radii of the patch's spot to the picture. */
  frames: Float32Array;
  terms: Int8Array;
}

const MAX_SPOTS = 120;
const MIN_SPOTS = 30;
const PIXELS_PER_SPOT = 500;
/** Only so many of the strongest spots get a close view. */
const CLOSE_VIEWS = 16;

/** `tile` and `lettering` are in the crop's pixels. Undefined for a tile that is blank or too small. */
export function fingerprintOf(crop: Pixels, tile: Box, lettering: readonly Box[] = []): Fingerprint | undefined {
  const picture = pictureOf(crop, tile, lettering);
  if (!picture) return undefined;
  const ripmap = new Ripmap(picture.grey);
  const count = Math.min(MAX_SPOTS, MIN_SPOTS + Math.round(picture.grey.data.length / PIXELS_PER_SPOT));
  const patches = findSpots(ripmap, count, (x, y) => isHidden(picture, x, y)).flatMap((spot, rank) =>
    VIEWS.filter((view) => view !== 'close' || rank < CLOSE_VIEWS).map((view) => ({ spot, view })),
  );
  if (!patches.length) return undefined;
  const frames = new Float32Array(6 * patches.length);
  const terms = new Int8Array(TERMS * patches.length);
  for (const [i, { spot, view }] of patches.entries()) {
    const frame = frameOf(ripmap, spot, view);
    frames.set(frame, 6 * i);
    describe(ripmap, frame, view, spot.sign, terms.subarray(TERMS * i));
  }
  return { ...picture, views: Uint8Array.from(patches, ({ view }) => VIEWS.indexOf(view)), frames, terms };
}

export const viewAt = ({ views }: Fingerprint, patch: number): View => VIEWS[views[patch]];

export function frameAt({ frames: f }: Fingerprint, patch: number): Matrix {
  const i = 6 * patch;
  return [f[i], f[i + 1], f[i + 2], f[i + 3], f[i + 4], f[i + 5]];
}
