/** Each spot is seen in up to three views. A view is a square patch in the spot's own frame, kept as its lowest frequencies. */
import { compose, type Matrix } from '../../../core/geometry.ts';
import type { Ripmap } from '../ripmap.ts';
import type { Spot } from './spots.ts';

/**
 * `upright` keeps the picture's axes, which is the steadiest for copies that are mirrored or turned by right angles.
 * `turned` points at the spot's strongest neighbour, for any other angle. `close` sees the spot alone, for a single band or cell.
 */
export const VIEWS = ['upright', 'turned', 'close'] as const;
export type View = (typeof VIEWS)[number];

/** Half a patch's side, in radii of its spot. */
export const REACH: Record<View, number> = { upright: 5, turned: 5, close: 2.4 };
export const FREQUENCIES = 8;
export const TERMS = FREQUENCIES ** 2;

const SIDE = 16;
const MIDDLE = (SIDE - 1) / 2;
const patch = new Float32Array(SIDE * SIDE);
const radiusAt = (i: number): number => Math.hypot((i % SIDE) - MIDDLE, Math.floor(i / SIDE) - MIDDLE) / (SIDE / 2);
const WINDOW = patch.map((_, i) => Math.exp(-2 * radiusAt(i) ** 2));
const WINDOW_SUM = WINDOW.reduce((a, b) => a + b);
const COSINES = Float32Array.from({ length: FREQUENCIES * SIDE }, (_, i) =>
  Math.cos((Math.PI * Math.floor(i / SIDE) * ((i % SIDE) + 0.5)) / SIDE),
);

function samplePatch(ripmap: Ripmap, frame: Matrix, reach: number): void {
  const step = (2 * reach) / SIDE;
  ripmap.sample(compose(frame, [step, 0, 0, step, -MIDDLE * step, -MIDDLE * step]), SIDE, SIDE, patch);
}

/** From radii of the spot to the picture. */
export function frameOf(ripmap: Ripmap, spot: Spot, view: View): Matrix {
  const { x, y, xx, xy, yy } = spot;
  const across = Math.sqrt(xx);
  if (view !== 'turned') return [across, 0, 0, Math.sqrt(yy), x, y];
  const frame: Matrix = [across, xy / across, 0, Math.sqrt(yy - (xy * xy) / xx), x, y];
  samplePatch(ripmap, frame, 4);
  const angle = strongestDirection(spot.sign);
  return compose(frame, [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0]);
}

const DIRECTIONS = 24;
/** For each direction, the pixels of the ring round the spot that lie that way, and their shares. */
const SECTORS = Array.from({ length: DIRECTIONS }, (_, direction) => {
  const weights = patch.map((_, i) => {
    const angle = Math.atan2(Math.floor(i / SIDE) - MIDDLE, (i % SIDE) - MIDDLE);
    const aside = 1 - Math.cos(angle - (2 * Math.PI * direction) / DIRECTIONS);
    return Math.exp(-12 * aside - 12 * (radiusAt(i) - 0.6) ** 2);
  });
  const pixels = Uint8Array.from([...weights.keys()].filter((i) => weights[i] > 0.04));
  const total = pixels.reduce((sum, i) => sum + weights[i], 0);
  return { pixels, shares: Float32Array.from(pixels, (i) => weights[i] / total) };
});
const profile = new Float32Array(DIRECTIONS);

function strongestDirection(sign: number): number {
  let best = 0;
  for (let k = 0; k < DIRECTIONS; k++) {
    const { pixels, shares } = SECTORS[k];
    let sum = 0;
    for (let i = 0; i < pixels.length; i++) sum += shares[i] * patch[pixels[i]];
    profile[k] = sign * sum;
    if (profile[k] > profile[best]) best = k;
  }
  const [before, after] = [profile[(best + DIRECTIONS - 1) % DIRECTIONS], profile[(best + 1) % DIRECTIONS]];
  const offset = (0.5 * (before - after)) / (before + after - 2 * profile[best]) || 0;
  return (2 * Math.PI * (best + offset)) / DIRECTIONS;
}

const byRow = new Float32Array(FREQUENCIES * SIDE);
const spectrum = new Float32Array(TERMS);

/** Writes the patch's cosine terms, row by row. They do not depend on brightness or contrast, nor on which is light and which dark. */
export function describe(ripmap: Ripmap, frame: Matrix, view: View, sign: number, terms: Int8Array): void {
  samplePatch(ripmap, frame, REACH[view]);
  let mean = 0;
  for (let i = 0; i < patch.length; i++) mean += WINDOW[i] * patch[i];
  mean /= WINDOW_SUM;
  for (let i = 0; i < patch.length; i++) patch[i] = (patch[i] - mean) * WINDOW[i];
  for (let u = 0; u < FREQUENCIES; u++) {
    for (let row = 0; row < SIDE; row++) {
      let sum = 0;
      for (let i = 0; i < SIDE; i++) sum += patch[row * SIDE + i] * COSINES[u * SIDE + i];
      byRow[u * SIDE + row] = sum;
    }
  }
  let energy = 0;
  for (let v = 0; v < FREQUENCIES; v++) {
    for (let u = 0; u < FREQUENCIES; u++) {
      let sum = 0;
      for (let row = 0; row < SIDE; row++) sum += byRow[u * SIDE + row] * COSINES[v * SIDE + row];
      // Higher frequencies are fainter, and would otherwise round to nothing.
      sum *= Math.sqrt(u * u + v * v);
      spectrum[v * FREQUENCIES + u] = sum;
      energy += sum * sum;
    }
  }
  const scale = (sign * 200) / Math.sqrt(energy);
  for (let i = 0; i < TERMS; i++) terms[i] = Math.max(-127, Math.min(127, Math.round(spectrum[i] * scale)));
}
