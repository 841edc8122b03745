/** Linear least squares on a few fixed columns, for any number of targets. */
export class LeastSquares {
  private readonly columns: Float32Array[];
  private readonly count: number;
  /** The Cholesky factor of the columns' products. */
  private readonly factor: Float64Array;

  /** Only the first `count` values of each column are used. `damping` holds still what the columns hardly determine. */
  constructor(columns: Float32Array[], count: number, damping: number[] = []) {
    this.columns = columns;
    this.count = count;
    const size = columns.length;
    const factor = (this.factor = new Float64Array(size * size));
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) {
        let sum = dot(columns[i], columns[j], count);
        if (i === j) sum = sum * (1 + 1e-6) + (damping[i] ?? 0) + 1e-6;
        for (let k = 0; k < j; k++) sum -= factor[i * size + k] * factor[j * size + k];
        factor[i * size + j] = i === j ? Math.sqrt(sum) : sum / factor[j * size + j];
      }
    }
  }

  /** The first column must be the constant one. `misfit` is the share of the target's variance that is left. */
  fit(target: Float32Array): { weights: Float64Array; misfit: number } {
    const { columns, count, factor } = this;
    const size = columns.length;
    const weights = new Float64Array(size);
    let explained = 0;
    for (let i = 0; i < size; i++) {
      let sum = dot(columns[i], target, count);
      for (let k = 0; k < i; k++) sum -= factor[i * size + k] * weights[k];
      weights[i] = sum / factor[i * size + i];
      if (i) explained += weights[i] ** 2;
    }
    const variance = dot(target, target, count) - weights[0] ** 2;
    for (let i = size - 1; i >= 0; i--) {
      for (let k = i + 1; k < size; k++) weights[i] -= factor[k * size + i] * weights[k];
      weights[i] /= factor[i * size + i];
    }
    return { weights, misfit: variance > 0.1 * count ? Math.max(1e-5, 1 - explained / variance) : 1 };
  }
}

export function dot(a: Float32Array, b: Float32Array, count: number): number {
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i < count - 1; i += 2) {
    even += a[i] * b[i];
    odd += a[i + 1] * b[i + 1];
  }
  return even + odd + (i < count ? a[i] * b[i] : 0);
}
