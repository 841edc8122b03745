import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { batched } from '../../src/engine/backends/batched.ts';

const doubledAndFirst = async ({ shape, data }) => [
  { shape, data: data.map((value) => 2 * value) },
  { shape: [shape[0]], data: data.filter((_, i) => i % shape[1] === 0) },
];
const inputOf = (values) => ({ shape: [1, values.length], data: Float32Array.from(values) });

it('gives each input the outputs that it would get alone', () =>
  fc.assert(
    fc.property(
      fc.array(fc.array(fc.nat(99), { minLength: 1, maxLength: 3 }), { maxLength: 80, size: 'max' }),
      async (rows) => {
        const inputs = rows.map(inputOf);
        expect(await Promise.all(inputs.map(batched(doubledAndFirst)))).toEqual(
          await Promise.all(inputs.map(doubledAndFirst)),
        );
      },
    ),
  ));

it('runs one batch for each shape, of a size that is a power of two', async () => {
  const shapes = [];
  const network = batched((input) => (shapes.push(input.shape), doubledAndFirst(input)));
  await Promise.all([[1], [2, 3], [4], [5]].map(inputOf).map(network));
  expect(shapes).toEqual([
    [4, 1],
    [1, 2],
  ]);
});

it('fails every input of a batch that fails', async () => {
  const network = batched(() => Promise.reject(new Error('lost')));
  const results = await Promise.allSettled([[1], [2]].map(inputOf).map(network));
  expect(results.map(({ reason }) => reason.message)).toEqual(['lost', 'lost']);
});
