/** A patch as 64 bits: the signs of a fitted projection of its cosine terms, steadiest first. */
import type { Matrix } from '../../../core/geometry.ts';
import { viewAt, type Fingerprint } from '../fingerprint/fingerprint.ts';
import { FREQUENCIES, TERMS, VIEWS, type View } from '../fingerprint/patches.ts';
import fitted from './projection.json' with { type: 'json' };

export const BITS = 64;
/** At most so many of the first bits choose a code's bucket. */
export const KEY_BITS = 17;

/** One bit. It reads only terms of one parity each way, so mirroring a patch can only change its sign. */
export interface Axis {
  /** 1 if odd across, plus 2 if odd down. */
  parity: number;
  weights: number[];
  mean: number;
}

/** The terms of each parity. */
export const TERMS_OF = [0, 1, 2, 3].map((parity) =>
  [...Array(TERMS).keys()].filter((i) => (i & 1) + 2 * (Math.floor(i / FREQUENCIES) & 1) === parity),
);
const PER_PARITY = TERMS / 4;
const BY_PARITY = Uint8Array.from(TERMS_OF.flat());
const TRANSPOSED = BY_PARITY.map((i) => (i % FREQUENCIES) * FREQUENCIES + Math.floor(i / FREQUENCIES));

const PROJECTIONS = Object.fromEntries(
  Object.entries(fitted as Record<View, Axis[]>).map(([view, axes]) => {
    const changedBy = (flips: number, word: number): number =>
      axes
        .slice(32 * word, 32 * word + 32)
        .reduce((mask, { parity }, k) => mask | ((bitCount(parity & flips) & 1) << k), 0);
    return [
      view,
      {
        starts: Uint8Array.from(axes, ({ parity }) => parity * PER_PARITY),
        weights: Float32Array.from(axes.flatMap(({ weights }) => weights)),
        means: Float32Array.from(axes, ({ mean }) => mean),
        masks: [0, 1, 2, 3].map((flips) => [changedBy(flips, 0), changedBy(flips, 1)]),
      },
    ];
  }),
);

/** A pose is 1 for mirrored across, plus 2 for mirrored down, plus 4 for transposed before either. */
export const POSES: Record<View, number[]> = { upright: [0, 1, 2, 3, 4, 5, 6, 7], turned: [0, 2], close: [0, 1, 2, 3] };

/** From a patch to the patch in that pose. */
export function poseMatrix(pose: number): Matrix {
  const [x, y] = [pose & 1 ? -1 : 1, pose & 2 ? -1 : 1];
  return pose & 4 ? [0, y, x, 0, 0, 0] : [x, 0, 0, y, 0, 0];
}

/** The two words whose bits change when a patch is mirrored as in `pose`. */
export const flippedBits = (view: View, pose: number): number[] => PROJECTIONS[view].masks[pose & 3];

/** A patch ready to be looked up, as it is or transposed. */
export interface Probe {
  patch: number;
  view: View;
  pose: 0 | 4;
  low: number;
  high: number;
  /** How far each bit of `low` is from changing. */
  margins: Float32Array;
}

const gathered = new Float32Array(TERMS);

/** In the order of the patches. */
export function probesOf(print: Fingerprint): Probe[] {
  const probes: Probe[] = [];
  const margins = new Float32Array(2 * KEY_BITS * print.views.length);
  for (let patch = 0; patch < print.views.length; patch++) {
    const view = viewAt(print, patch);
    const { starts, weights, means } = PROJECTIONS[view];
    for (const pose of POSES[view].includes(4) ? ([0, 4] as const) : ([0] as const)) {
      const order = pose ? TRANSPOSED : BY_PARITY;
      for (let i = 0; i < TERMS; i++) gathered[i] = print.terms[patch * TERMS + order[i]];
      const at = KEY_BITS * probes.length;
      const probe = { patch, view, pose, low: 0, high: 0, margins: margins.subarray(at, at + KEY_BITS) };
      for (let bit = 0, i = 0; bit < BITS; bit++) {
        let sum = -means[bit];
        for (let k = starts[bit], end = k + PER_PARITY; k < end; k++) sum += weights[i++] * gathered[k];
        if (bit < KEY_BITS) margins[at + bit] = Math.abs(sum);
        if (bit < 32) probe.low |= Number(sum > 0) << bit;
        else probe.high |= Number(sum > 0) << bit;
      }
      probes.push(probe);
    }
  }
  return probes;
}

/** What the index keeps of a picture: for each patch, its view and the two words of its code. */
export const codesOf = (probes: Probe[]): Int32Array =>
  Int32Array.from(probes.flatMap(({ view, pose, low, high }) => (pose ? [] : [VIEWS.indexOf(view), low, high])));

export function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
