import { describe, expect, test } from 'vitest';
import { comparePublished } from '../../bench/methods/classifiers.ts';
import type { Features } from '../../bench/methods/features.ts';
import { denseHead, separationSvm, validatedSvm } from '../../bench/methods/heads.ts';
import { CLASS_CODES, pathOf, type ClassCode } from '../../src/record/taxonomy.ts';
import { seededRandom } from '../../src/stages/classes/learning/random.ts';

const CODES: ClassCode[] = ['DRCT', 'DRMR', 'DMFL', 'GFIG'];
const repeated = (times: number) => Array.from({ length: times }, () => CODES).flat();
const [fitted, validation, scored] = [repeated(12), repeated(3), repeated(5)];
const random = seededRandom();

/** Noise about `centreOf`, far from the origin and on a large scale, so that it must be standardised. */
const table = (centreOf: (code: ClassCode) => number[]) =>
  [...fitted, ...validation, ...scored].map((code) =>
    Float32Array.from(centreOf(code), (value) => 5000 + 100 * (value + 0.2 * random())),
  );
const featuresWith = (tables: [string, Float32Array[]][]): Features => ({
  fitted,
  validation,
  scored,
  megabytes: 1,
  milliseconds: 1,
  curve: [1, 4].map((fisherRatio) => ({ step: fisherRatio, accuracy: 1, macroF1: 1, fisherRatio })),
  tables: new Map(tables),
});
const guessesOf = (head: (row: number) => string) => scored.map((_, i) => head(fitted.length + validation.length + i));

describe('the heads of the published classifiers', () => {
  test('SVMs tell separated classes apart', () => {
    const features = featuresWith([['features', table((code) => CODES.map((other) => Number(other === code)))]]);
    expect(guessesOf(separationSvm(features))).toEqual(scored);
    expect(guessesOf(validatedSvm(features, {}))).toEqual(scored);
  });

  test('the SVMs of class separation find classes that a much larger shared direction hides', () => {
    const shared = (code: ClassCode) => {
      const level = 100 * random();
      return CODES.map((other) => level + Number(other === code));
    };
    const curve = [1, 70].map((fisherRatio) => ({ step: fisherRatio, accuracy: 1, macroF1: 1, fisherRatio }));
    expect(guessesOf(separationSvm({ ...featuresWith([['features', table(shared)]]), curve }))).toEqual(scored);
  });

  test.each([false, true])('fine-tuned SVMs read their own features (hierarchical: %s)', (hierarchical) => {
    const nodes = [...new Set(CODES.flatMap(pathOf))];
    const features = featuresWith([
      ['features', table(() => [0])],
      ...nodes.map((node): [string, Float32Array[]] => [node, table((code) => [Number(code.startsWith(node))])]),
    ]);
    expect(guessesOf(validatedSvm(features, { fineTuned: true, hierarchical }))).toEqual(scored);
  });

  test('a dense head has a ReLU between its layers, and none before them', () => {
    const rows = (...values: number[][]) => values.map((row) => Float32Array.from(row));
    const features = featuresWith([
      ['features', rows([-1], [3])],
      ['two-layer.0.weight', rows([-1])],
      ['two-layer.0.bias', rows([0])],
      ['two-layer.2.weight', rows([0], [1], [-1])],
      ['two-layer.2.bias', rows([0.5, 0, 0])],
    ]);
    expect([0, 1].map(denseHead(features, 'two-layer'))).toEqual([CLASS_CODES[1], CLASS_CODES[0]]);
  });

  test('networks that were not trained are listed as absent', async () => {
    expect((await comparePublished({}, undefined)).rows).toContainEqual({ method: 'Autoencoder', absent: true });
  });
});
