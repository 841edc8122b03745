/** Coordinate descent crawls on features that nearly repeat one another, as those of class separation do. */
import { addScaled, dot } from '../../src/stages/classes/learning/vectors.ts';

/**
 * Shrinks the directions in which the first `count` of the centred rows vary by more than `floor`, and leaves the
 * others as they are.
 */
export function decorrelated(rows: Float32Array[], count: number, floor: number): Float32Array[] {
  const scatter = Array.from(rows[0], (_, i) => Float32Array.from(rows[0], (_, j) => Number(i === j)));
  for (const row of rows.slice(0, count)) scatter.forEach((line, i) => addScaled(line, row[i] / (count * floor), row));
  const factor = cholesky(scatter);
  return rows.map((row) => Float32Array.from(solve(factor, row)));
}

/** The lower triangle whose product with its transpose is `matrix`, as rows of growing length. */
function cholesky(matrix: Float32Array[]): Float64Array[] {
  const factor: Float64Array[] = [];
  matrix.forEach((line, i) => {
    const before = solve(factor, line);
    factor.push(Float64Array.of(...before, Math.sqrt(line[i] - dot(before, before))));
  });
  return factor;
}

function solve(triangle: Float64Array[], values: Float32Array): Float64Array {
  const solution = new Float64Array(triangle.length);
  triangle.forEach((line, i) => (solution[i] = (values[i] - dot(line, solution)) / line[i]));
  return solution;
}
