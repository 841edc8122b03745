import { seededRandom } from '../../stages/classes/learning/random.ts';
import { meanOf, unit } from '../../stages/classes/learning/vectors.ts';

const SKETCH_LENGTH = 192;

/**
 * Short stand-ins for long features, one after another, with nearly the same angles about their mean. Each feature is
 * added, with a random sign, to one of the sketch's numbers.
 */
export function sketch(rows: Float32Array[]): Float32Array {
  const mean = meanOf(rows);
  const random = seededRandom();
  const signs = mean.map(() => (random() < 0.5 ? -1 : 1));
  const all = new Float32Array(rows.length * SKETCH_LENGTH);
  unpack(all).forEach((short, index) => {
    const row = rows[index];
    for (let i = 0; i < row.length; i++) short[i % SKETCH_LENGTH] += signs[i] * (row[i] - mean[i]);
    short.set(unit(short));
  });
  return all;
}

export const unpack = (sketches: Float32Array): Float32Array[] =>
  Array.from({ length: sketches.length / SKETCH_LENGTH }, (_, i) =>
    sketches.subarray(i * SKETCH_LENGTH, (i + 1) * SKETCH_LENGTH),
  );
