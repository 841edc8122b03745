import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { letteredPanelId, newFigureId } from '../../src/record/ids.ts';
import { numberIn } from '../../src/record/titles.ts';
import { inOrder } from '../../src/stages/order.ts';

it('names figures and panels as they are cited', () => {
  const taken = new Set<string>();
  const ids = ['2', 'S1', 'Scheme 1', '3.10', '2', '2b', null].map((number) => newFigureId({ number, page: 4 }, taken));
  expect(ids).toEqual(['fig-2', 'fig-s1', 'fig-scheme.1', 'fig-3.10', 'fig-2_2', 'fig-2.b', 'fig-page4']);
  expect(['B', 'A1', '3', '†'].map((label) => letteredPanelId('fig-2', label))).toEqual([
    'fig-2b',
    'fig-2a1',
    'fig-2-3',
    null,
  ]);
});

it('never gives a panel the id of a figure, nor an id that is unsafe in an address or a file name', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'12abS -./\\é図'), maxLength: 5 });
  await fc.assert(
    fc.property(fc.array(text), text, (numbers, label) => {
      const taken = new Set<string>();
      const ids = numbers.map((number) => newFigureId({ number, page: 1 }, taken));
      expect(taken.size).toBe(numbers.length);
      for (const id of ids.flatMap((id) => letteredPanelId(id, label) ?? [])) {
        expect([taken.has(id), /^[\w.-]+$/.test(id)]).toEqual([false, true]);
      }
    }),
  );
});

it('takes the number out of what a user types', () => {
  expect(['Figure 1', ' fig. S2', 'Fig3', 'Scheme 1', ' '].map(numberIn)).toEqual(['1', 'S2', '3', 'Scheme 1', null]);
});

it('orders stages by what they read, and names those that wait for each other', () => {
  const stage = (name, reads, writes) => ({ name, reads, writes });
  const stages = [stage('c', ['y'], []), stage('b', ['x'], ['y']), stage('a', [], ['x']), stage('d', [], [])];
  expect(inOrder(stages).map(({ name }) => name)).toEqual(['a', 'b', 'c', 'd']);
  expect(() => inOrder([stage('a', ['y'], ['x']), stages[1]])).toThrow('a, b');
});
