/**
 * Spots: the bands, cells and specks of a picture, each with the ellipse that fits it. The ellipse is where the normalised
 * determinant of the Hessian peaks over position and shape, so it follows the picture through any turn or stretch.
 */
import { least } from '../../../core/collections.ts';
import { smooth, type Ripmap } from '../ripmap.ts';

export interface Spot {
  x: number;
  y: number;
  /** The ellipse, as a covariance. */
  xx: number;
  xy: number;
  yy: number;
  /** 1 for a spot that is lighter than its surroundings, and -1 for a darker one. */
  sign: number;
}

interface Seed extends Spot {
  strength: number;
}

/** In grey levels per step squared. Fainter spots are made by compression. */
const MIN_CURVATURE = 0.6;
/** In pixels. */
const MIN_RADIUS = 1.3;
/** Levels of the ripmap: a spot starts at most eight times as wide as high. */
const MAX_SQUEEZE = 3;
/** A picture of fewer pixels is searched at full resolution too. */
const SMALL_PICTURE = 12_000;
const PARTS = 16;

/** The `count` strongest. */
export function findSpots(ripmap: Ripmap, count: number, isHidden: (x: number, y: number) => boolean): Spot[] {
  const spots: Spot[] = [];
  let triesLeft = 2.5 * count;
  for (const seed of spread(seedsOf(ripmap), ripmap)) {
    if (spots.length === count || triesLeft <= 0) break;
    if (isHidden(seed.x, seed.y) || spots.some((spot) => areAlike(spot, seed, 1, 3.5))) continue;
    triesLeft--;
    const spot = settle(ripmap, seed);
    if (spot && !isHidden(spot.x, spot.y) && !spots.some((other) => areAlike(other, spot, 0.3, 1.8))) spots.push(spot);
  }
  return spots;
}

/** Strongest first, but each seed weakens the next in its part of the picture, so that a dull corner gets spots too. */
function* spread(seeds: Seed[], { width, height }: Ripmap): Generator<Seed> {
  const side = Math.sqrt((width * height) / PARTS);
  const parts = [...Map.groupBy(seeds, ({ x, y }) => Math.floor(x / side) * 1000 + Math.floor(y / side)).values()];
  // Few of the seeds are ever asked for, so they are not sorted.
  const queues = parts.map((left) => ({ left, next: takeStrongest(left), taken: 1 }));
  for (let best; (best = least(queues, ({ next, taken }) => (next ? -next.strength / (3 + taken) ** 2 : Infinity)));) {
    yield best.next!;
    best.next = takeStrongest(best.left);
    best.taken++;
  }
}

function takeStrongest(seeds: Seed[]): Seed | undefined {
  let best = 0;
  for (let i = 1; i < seeds.length; i++) if (seeds[i].strength > seeds[best].strength) best = i;
  return seeds.splice(best, 1).at(0);
}

function areAlike(a: Spot, b: Spot, reach: number, ratio: number): boolean {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  if (dx * dx > reach * a.xx || dy * dy > reach * a.yy || a.sign !== b.sign) return false;
  return a.xx < ratio * b.xx && b.xx < ratio * a.xx && a.yy < ratio * b.yy && b.yy < ratio * a.yy;
}

function seedsOf(ripmap: Ripmap): Seed[] {
  const seeds: Seed[] = [];
  const first = ripmap.width * ripmap.height < SMALL_PICTURE ? 0 : 1;
  for (let across = first; ripmap.width >> across >= 4; across++) {
    for (let down = Math.max(first, across - MAX_SQUEEZE); down <= across + MAX_SQUEEZE; down++) {
      if (ripmap.height >> down >= 4) addPeaks(ripmap, across, down, seeds);
    }
  }
  return seeds;
}

function addPeaks(ripmap: Ripmap, across: number, down: number, seeds: Seed[]): void {
  const { width, height, data } = ripmap.level(across, down);
  const v = smooth(new Float32Array(data), width, height);
  const response = new Float32Array(v.length);
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1, end = i + width - 2; i < end; i++) {
      const twist = 0.25 * (v[i - width - 1] + v[i + width + 1] - v[i - width + 1] - v[i + width - 1]);
      response[i] = (v[i - 1] + v[i + 1] - 2 * v[i]) * (v[i - width] + v[i + width] - 2 * v[i]) - twist * twist;
    }
  }
  // Large spots are fewer, and outlast shrinking and compression. Round ones are likelier than a chance row of several.
  const weight = 2 ** (0.7 * Math.min(across, down));
  for (let i = width + 1; i < v.length - width - 1; i++) {
    const r = response[i];
    if (r < MIN_CURVATURE ** 2 || r <= response[i - 1] || r < response[i + 1]) continue;
    if (r <= Math.max(response[i - width - 1], response[i - width], response[i - width + 1])) continue;
    if (r < Math.max(response[i + width - 1], response[i + width], response[i + width + 1])) continue;
    seeds.push({
      x: ((i % width) + 0.5) * (1 << across),
      y: (Math.floor(i / width) + 0.5) * (1 << down),
      xx: 1.2 * 4 ** across,
      xy: 0,
      yy: 1.2 * 4 ** down,
      sign: v[i - 1] + v[i + 1] < 2 * v[i] ? 1 : -1,
      strength: r * weight,
    });
  }
}

const SIDE = 11;
const STEP = 0.72;
const ORDERS = 5;
/** Derivatives 0 to 4 of a Gaussian, a row each. */
const KERNELS = ((): Float64Array => {
  const places = Array.from({ length: SIDE }, (_, i) => (i - (SIDE - 1) / 2) * STEP);
  const bell = places.map((u) => Math.exp((-u * u) / 2));
  const total = bell.reduce((a, b) => a + b);
  const hermite = [
    () => 1,
    (u) => u,
    (u) => u * u - 1,
    (u) => u ** 3 - 3 * u,
    (u) => u ** 4 - 6 * u * u + 3,
  ] satisfies ((u: number) => number)[];
  return Float64Array.from(hermite.flatMap((term) => places.map((u, i) => (term(u) * bell[i]) / total)));
})();
const patch = new Float32Array(SIDE * SIDE);
const byRow = new Float64Array(SIDE * ORDERS);
/** `d[10 * m + n]` is the mth derivative across and the nth down. */
const d = new Float64Array(41);

function differentiate(): void {
  const middle = patch[(SIDE * SIDE) >> 1];
  for (let row = 0; row < SIDE; row++) {
    let s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0; // prettier-ignore
    for (let i = 0; i < SIDE; i++) {
      const value = patch[row * SIDE + i] - middle;
      s0 += value * KERNELS[i];
      s1 += value * KERNELS[SIDE + i];
      s2 += value * KERNELS[2 * SIDE + i];
      s3 += value * KERNELS[3 * SIDE + i];
      s4 += value * KERNELS[4 * SIDE + i];
    }
    byRow[row] = s0;
    byRow[SIDE + row] = s1;
    byRow[2 * SIDE + row] = s2;
    byRow[3 * SIDE + row] = s3;
    byRow[4 * SIDE + row] = s4;
  }
  for (let m = 0; m < ORDERS; m++) {
    for (let n = Math.max(0, 2 - m); m + n < ORDERS; n++) {
      let sum = 0;
      for (let row = 0; row < SIDE; row++) sum += byRow[m * SIDE + row] * KERNELS[n * SIDE + row];
      d[10 * m + n] = sum;
    }
  }
}

const ROUNDS = 9;
/** The most that one round moves a spot across and down, widens it, heightens it and slants it, in its own radii. */
const LIMITS = [0.5, 0.5, 0.3, 0.3, 0.2];
const [steps, before, rates] = [0, 0, 0].map(() => new Float64Array(LIMITS.length));

const within = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

/** Climbs from a seed to the peak. The steps are damped forms of those that would be exact for a Gaussian spot. */
function settle(ripmap: Ripmap, seed: Spot): Spot | undefined {
  let { x, y } = seed;
  // The ellipse's axes, as the columns of [a c; b e].
  let a = Math.sqrt(seed.xx), b = 0, c = 0, e = Math.sqrt(seed.yy); // prettier-ignore
  rates.fill(1);
  for (let round = 0; round < ROUNDS; round++) {
    const half = ((SIDE - 1) / 2) * STEP;
    ripmap.sample([a * STEP, b * STEP, c * STEP, e * STEP, x - half * (a + c), y - half * (b + e)], SIDE, SIDE, patch);
    differentiate();
    const determinant = d[20] * d[2] - d[11] * d[11];
    if (!(determinant > 0)) return undefined;
    // The slope of the determinant's logarithm, by the derivative at index `k`.
    const slope = (k: number): number => (d[2] * d[20 + k] - 2 * d[11] * d[11 + k] + d[20] * d[2 + k]) / determinant;
    steps[0] = 0.33 * slope(10);
    steps[1] = 0.33 * slope(1);
    steps[2] = 0.6 + 0.3 * slope(20);
    steps[3] = 0.6 + 0.3 * slope(2);
    steps[4] = 0.3 * slope(11);
    let change = 0;
    for (let k = 0; k < steps.length; k++) {
      // A spot with a flat top has a sharper peak than a Gaussian, which the steps overshoot.
      if (round && steps[k] * before[k] < 0) rates[k] *= 0.6;
      before[k] = steps[k] = within(steps[k], LIMITS[k]) * rates[k];
      change = Math.max(change, Math.abs(steps[k]) / LIMITS[k]);
    }
    const dx = steps[0], dy = steps[1], slant = steps[4]; // prettier-ignore
    // It shrinks no further than the pixels can show.
    const wider = a * a + b * b > MIN_RADIUS ** 2 ? steps[2] : Math.max(0, steps[2]);
    const higher = c * c + e * e > MIN_RADIUS ** 2 ? steps[3] : Math.max(0, steps[3]);
    x += a * dx + c * dy;
    y += b * dx + e * dy;
    const a0 = a, b0 = b; // prettier-ignore
    a += a * wider + c * slant;
    b += b * wider + e * slant;
    c += c * higher + a0 * slant;
    e += e * higher + b0 * slant;
    const xx = a * a + c * c;
    const yy = b * b + e * e;
    const isInside = x > 0 && y > 0 && x < ripmap.width && y < ripmap.height;
    if (!isInside || 9 * xx > ripmap.width ** 2 || 9 * yy > ripmap.height ** 2) return undefined;
    if (change < 0.07 || round === ROUNDS - 1) return { x, y, xx, xy: a * b + c * e, yy, sign: d[20] < 0 ? 1 : -1 };
  }
  return undefined;
}
