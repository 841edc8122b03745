import { quickselect } from 'd3-array';

export function quantile(values: ArrayLike<number>, share: number): number {
  const rank = Math.min(values.length - 1, Math.floor(share * values.length));
  return quickselect(new Float32Array(values), rank)[rank];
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
