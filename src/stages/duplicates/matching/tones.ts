import type { Layers } from './likeness.ts';

/** The curve is straight within each of these ranges of tone. */
const RANGES = 6;

/**
 * Redraws one layer in the tones of the other, by whichever way round fits better: what one copy has clipped to white cannot be
 * got back from it. Gives the share of the variance that is left, that way and the other.
 */
export function matchTones({ a, b, shown }: Pick<Layers, 'a' | 'b' | 'shown'>): [number, number] {
  const [toA, toB] = [fitCurve(b, a, shown), fitCurve(a, b, shown)];
  const [layer, { redraw, misfit }] = toA.misfit <= toB.misfit ? [b, toA] : [a, toB];
  redraw(layer);
  return [misfit, Math.max(toA.misfit, toB.misfit)];
}

function fitCurve(from: Float32Array, to: Float32Array, shown: Float32Array) {
  let [low, high] = [255, 0];
  for (let i = 0; i < from.length; i++) {
    if (!shown[i]) continue;
    if (from[i] < low) low = from[i];
    if (from[i] > high) high = from[i];
  }
  const perTone = RANGES / (Math.max(high - low, 0) + 0.01);
  // The normal equations for the curve's height at each knot, which tie a knot only to its neighbours.
  const [diagonal, beside, right] = [0, 0, 0].map(() => new Float64Array(RANGES + 1));
  let [count, sum, squares] = [0, 0, 0];
  for (let i = 0; i < from.length; i++) {
    if (!shown[i]) continue;
    const place = (from[i] - low) * perTone;
    const knot = place | 0;
    const next = place - knot;
    diagonal[knot] += (1 - next) ** 2;
    diagonal[knot + 1] += next * next;
    beside[knot] += next * (1 - next);
    right[knot] += (1 - next) * to[i];
    right[knot + 1] += next * to[i];
    count++;
    sum += to[i];
    squares += to[i] * to[i];
  }
  for (let knot = 0; knot < RANGES; knot++) {
    // A faint pull between neighbours settles a range that holds no pixel.
    diagonal[knot] += 0.001;
    diagonal[knot + 1] += 0.001;
    beside[knot] -= 0.001;
  }
  const heights = right.slice();
  for (let knot = 1; knot <= RANGES; knot++) {
    const share = beside[knot - 1] / diagonal[knot - 1];
    diagonal[knot] -= share * beside[knot - 1];
    heights[knot] -= share * heights[knot - 1];
  }
  let explained = 0;
  for (let knot = RANGES; knot >= 0; knot--) {
    heights[knot] = (heights[knot] - (knot < RANGES ? beside[knot] * heights[knot + 1] : 0)) / diagonal[knot];
    explained += heights[knot] * right[knot];
  }
  const variance = squares - (sum * sum) / count;
  return {
    misfit: variance > 0.1 * count ? Math.max(0, squares - explained) / variance : 1,
    redraw: (layer: Float32Array): void => {
      for (let i = 0; i < layer.length; i++) {
        const place = Math.max(0, Math.min(RANGES - 1e-6, (layer[i] - low) * perTone));
        const knot = place | 0;
        layer[i] = heights[knot] + (place - knot) * (heights[knot + 1] - heights[knot]);
      }
    },
  };
}
