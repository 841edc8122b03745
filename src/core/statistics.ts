import { quickselect } from 'd3-array';

/** Making a typed array costs more than finding the median of a few values. */
const scratch = new Float32Array(4096);

export function quantile(values: ArrayLike<number>, share: number): number {
  const { length } = values;
  const copy = length > 0 && length <= scratch.length ? scratch : new Float32Array(length);
  copy.set(values);
  const rank = Math.min(length - 1, Math.floor(share * length));
  return quickselect(copy, rank, 0, length - 1)[rank];
}

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

/** The mean, the standard deviation, and the third central moment. */
export function moments(values: Float32Array): { mean: number; spread: number; skew: number } {
  let [mean, second, skew] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) mean += values[i];
  mean /= values.length;
  for (let i = 0; i < values.length; i++) {
    const offset = values[i] - mean;
    second += offset * offset;
    skew += offset * offset * offset;
  }
  return { mean, spread: Math.sqrt(second / values.length), skew: skew / values.length };
}
