import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { gathered, runStacked } from '../../src/engine/backends/batches.ts';

const outputsOf = ({ name, input: { shape, data, unit = 1 } }) => [
  { shape, data: Float32Array.from(data, (value) => name.length * unit * value) },
  { shape: [shape[0]], data: Float32Array.from(data).filter((_, i) => i % shape[1] === 0) },
];
const taskOf = (values, name = 'a', unit = 0) => ({
  name,
  input: {
    shape: [1, values.length],
    ...(unit ? { data: Uint8Array.from(values), unit } : { data: Float32Array.from(values) }),
  },
});

it('gives each task the outputs that it would get alone', () => {
  const task = fc.tuple(fc.array(fc.nat(99), { minLength: 1, maxLength: 2 }), fc.constantFrom('a', 'bb'), fc.nat(2));
  return fc.assert(
    fc.property(fc.array(task, { maxLength: 250, size: 'max' }), async (rows) => {
      const tasks = rows.map((row) => taskOf(...row));
      expect(await runStacked(tasks, async (stacks) => stacks.map(outputsOf))).toEqual(tasks.map(outputsOf));
    }),
    { numRuns: 30 },
  );
});

it('makes one batch for each shape', async () => {
  const shapes = [];
  await runStacked([taskOf([1]), taskOf([2, 3]), taskOf([4]), taskOf([5])], async (stacks) => {
    shapes.push(...stacks.map(({ input }) => input.shape));
    return stacks.map(outputsOf);
  });
  expect(shapes).toEqual([
    [3, 1],
    [1, 2],
  ]);
});

it('gathers what comes while it is busy, and goes on after a round that fails', async () => {
  const [rounds, first] = [[], Promise.withResolvers()];
  const run = gathered(async (items) => (rounds.push(items) === 1 ? first.promise : items.map((it) => -it)));
  const results = [run(1), run(2)];
  for (const item of [3, 4]) await new Promise(setImmediate).then(() => results.push(run(item)));
  first.reject(new Error('lost'));
  expect((await Promise.allSettled(results)).map((it) => it.value ?? it.reason.message)).toEqual([
    'lost',
    'lost',
    -3,
    -4,
  ]);
  expect(rounds).toEqual([
    [1, 2],
    [3, 4],
  ]);
});
